# CudaCompat::preflight is compiled from source, by the project's compiler, and only if it is linked.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/CompileByFolder.cmake")

function(_cudacompat_declare_preflight)
  get_property(data GLOBAL PROPERTY _CUDACOMPAT_DATA)
  add_library(CudaCompat::preflight INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    CudaCompat::preflight
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${data}/probe/preflight/include"
      INTERFACE_COMPILE_DEFINITIONS "CUDACOMPAT_BUILD=\"$<TARGET_PROPERTY:CUDACOMPAT_BUILD_STAMP>\""
  )
endfunction()

function(_cudacompat_preflight_is_linked out folders)
  set(${out} FALSE PARENT_SCOPE)
  foreach(folder IN LISTS folders)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(own ${target} LINK_LIBRARIES)
      get_target_property(passed_on ${target} INTERFACE_LINK_LIBRARIES)
      if("${own};${passed_on}" MATCHES "CudaCompat::preflight")
        set(${out} TRUE PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# A project that is installed or exported cannot name CudaCompat::preflight, which its users lack.
# So a static library gets the objects, and a target passes the name on only inside this build.
function(_cudacompat_keep_preflight_out_of_exports folder system_libraries)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    if(NOT passed_on MATCHES "CudaCompat::preflight")
      continue()
    endif()
    get_target_property(type ${target} TYPE)
    get_property(own TARGET ${target} PROPERTY LINK_LIBRARIES)
    if(type STREQUAL "STATIC_LIBRARY" AND own MATCHES "CudaCompat::preflight")
      set_property(
        TARGET ${target}
        APPEND
        PROPERTY SOURCES $<TARGET_OBJECTS:cudacompat_preflight_objects>
      )
      list(REMOVE_ITEM passed_on "$<LINK_ONLY:CudaCompat::preflight>")
      list(APPEND passed_on ${system_libraries})
    endif()
    string(
      REPLACE "CudaCompat::preflight"
      "$<BUILD_INTERFACE:CudaCompat::preflight>"
      passed_on
      "${passed_on}"
    )
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${passed_on}")
  endforeach()
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _cudacompat_keep_preflight_out_of_exports("${subfolder}" "${system_libraries}")
  endforeach()
endfunction()

# `stamps` pairs each target that links the library with the build that it must check for.
function(_cudacompat_build_preflight stamps)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(
      FATAL_ERROR
      "CudaCompat::preflight is written in C++: add CXX to the LANGUAGES of the top project()."
    )
  endif()
  get_property(data GLOBAL PROPERTY _CUDACOMPAT_DATA)
  include("${data}/probe/preflight/Sources.cmake")
  list(TRANSFORM CUDACOMPAT_PREFLIGHT_SOURCES PREPEND "${data}/")
  add_library(cudacompat_preflight_objects OBJECT EXCLUDE_FROM_ALL ${CUDACOMPAT_PREFLIGHT_SOURCES})
  # The folder's standard, warnings, links and analysers are meant for the project's own code.
  target_compile_options(
    cudacompat_preflight_objects
    PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/w;/EHsc;/utf-8,-w;-fexceptions>
  )
  set_target_properties(
    cudacompat_preflight_objects
    PROPERTIES
      CXX_STANDARD 17
      CXX_STANDARD_REQUIRED ON
      INCLUDE_DIRECTORIES "${data};${data}/probe/preflight/include"
      LINK_LIBRARIES ""
      POSITION_INDEPENDENT_CODE ON
      CXX_VISIBILITY_PRESET hidden
      CXX_CLANG_TIDY ""
  )
  _cudacompat_compile_by_folder(cudacompat_preflight_objects)
  add_library(
    cudacompat_preflight
    STATIC
    EXCLUDE_FROM_ALL
    $<TARGET_OBJECTS:cudacompat_preflight_objects>
  )
  set_target_properties(
    cudacompat_preflight
    PROPERTIES LINK_LIBRARIES "" INTERFACE_LINK_LIBRARIES "${CUDACOMPAT_PREFLIGHT_LIBRARIES}"
  )
  _cudacompat_keep_preflight_out_of_exports("${CMAKE_SOURCE_DIR}" "${CUDACOMPAT_PREFLIGHT_LIBRARIES}")
  set_property(TARGET CudaCompat::preflight PROPERTY INTERFACE_LINK_LIBRARIES cudacompat_preflight)
  while(NOT stamps STREQUAL "")
    list(POP_FRONT stamps target stamp)
    set_property(TARGET ${target} PROPERTY CUDACOMPAT_BUILD_STAMP "${stamp}")
  endwhile()
endfunction()
