# A wheel installs the usual prefix into the environment. CMake searches the prefix of each folder
# on PATH, so it finds the package in an active environment and in pip's isolated build.
#
# The component `wheel` takes the place of `programs`, and is left out of every other install.
set(wheel_only COMPONENT wheel EXCLUDE_FROM_ALL)

# pip makes what is in this folder executable, and points a script at the environment's Python.
if(TARGET cudacompat)
  install(TARGETS cudacompat RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}" ${wheel_only})
  install(
    PROGRAMS matrix/ctest_driver/cudacompat-matrix
    DESTINATION "${SKBUILD_SCRIPTS_DIR}"
    ${wheel_only}
  )
endif()

# scikit-build-core also searches site-packages, which serves an environment that is not active.
install(
  FILES packaging/wheel/CudaCompatConfig.cmake "${version_file}"
  DESTINATION "${SKBUILD_PLATLIB_DIR}/cudacompat/cmake"
  ${wheel_only}
)
