file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cudacompat ${sources})
target_link_libraries(cudacompat PRIVATE cudacompat_cli11 cudacompat_matrix ${libraries})
_cudacompat_compile_by_folder(cudacompat)
set_source_files_properties(
  command_line.cpp
  PROPERTIES COMPILE_DEFINITIONS "CUDACOMPAT_VERSION=\"${PROJECT_VERSION}\""
)
# Once installed, it must still find a shared library that came from a prefix such as conda's.
set_target_properties(
  cudacompat
  PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>"
    INSTALL_RPATH_USE_LINK_PATH ON
)

if(MINGW)
  enable_language(RC)
  target_sources(cudacompat PRIVATE cudacompat.rc)
elseif(MSVC)
  target_sources(cudacompat PRIVATE cudacompat.manifest)
endif()

# Loading the C++ library would double the time of a small check, and tie the tool to this machine.
if(MINGW)
  target_link_options(cudacompat PRIVATE -static)
elseif(NOT MSVC AND CUDACOMPAT_PREFER_STATIC)
  # RHEL and Fedora keep the static copy in an optional package.
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" CUDACOMPAT_HAS_STATIC_LIBSTDCXX)
  if(CUDACOMPAT_HAS_STATIC_LIBSTDCXX)
    target_link_options(cudacompat PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
