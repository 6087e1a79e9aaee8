# Leads from site-packages to the package. Its prefix is the folder of `pip install --target`, or
# the one above lib/pythonX.Y/site-packages.
set(
  _cudacompat_config
  "${CMAKE_CURRENT_LIST_DIR}/../../share/cmake/CudaCompat/CudaCompatConfig.cmake"
)
if(NOT EXISTS "${_cudacompat_config}")
  set(
    _cudacompat_config
    "${CMAKE_CURRENT_LIST_DIR}/../../../../../share/cmake/CudaCompat/CudaCompatConfig.cmake"
  )
endif()
get_filename_component(_cudacompat_config "${_cudacompat_config}" ABSOLUTE)
include("${_cudacompat_config}")
unset(_cudacompat_config)
