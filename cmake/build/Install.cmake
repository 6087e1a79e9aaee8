# The layout is fixed, because the package finds the tool and its sources relative to itself.
# share/cmake is searched even before project(), which lib/<triplet>/cmake is not.
include(CMakePackageConfigHelpers)

set(package share/cmake/CudaCompat)
set(data share/cudacompat)
set(version_file "${PROJECT_BINARY_DIR}/CudaCompatConfigVersion.cmake")

write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
# The file that CMake writes says if(TRUE), and is read under the consumer's policies.
file(READ "${version_file}" version_check)
file(WRITE "${version_file}" "cmake_policy(SET CMP0012 NEW)\n${version_check}")

install(
  FILES
    cmake/CudaCompatConfig.cmake
    cmake/CudaCompatInject.cmake
    cmake/CudaCompatSkip.cmake
    cmake/cudacompat_check.cmake
    "${version_file}"
  DESTINATION ${package}
)
install(DIRECTORY cmake/detail DESTINATION ${package})
install(DIRECTORY kernels DESTINATION ${data})

# The sources of CudaCompat::preflight.
install(
  DIRECTORY matrix
  DESTINATION ${data}
  PATTERN ctest_driver EXCLUDE
  PATTERN CMakeLists.txt EXCLUDE
)
foreach(part IN ITEMS system machine binary preflight)
  install(DIRECTORY probe/${part} DESTINATION ${data}/probe PATTERN CMakeLists.txt EXCLUDE)
endforeach()

install(FILES LICENSE README.md DESTINATION share/doc/cudacompat)
install(DIRECTORY docs DESTINATION share/doc/cudacompat)

if(TARGET cudacompat)
  install(TARGETS cudacompat RUNTIME DESTINATION bin)
  include(matrix/ctest_driver/Install.cmake)
endif()

# A wheel installs all this into the environment. CMake searches the prefix of each folder on PATH,
# so it finds the package in an active environment and in pip's isolated build. scikit-build-core
# also searches site-packages, which serves an environment that is not active.
if(SKBUILD)
  install(
    FILES packaging/wheel/CudaCompatConfig.cmake "${version_file}"
    DESTINATION "${SKBUILD_PLATLIB_DIR}/cudacompat/cmake"
    COMPONENT site_packages
    EXCLUDE_FROM_ALL
  )
endif()
