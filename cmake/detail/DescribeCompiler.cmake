include_guard(GLOBAL)

# The records for the project and its cache, with the compiler as it is set in `folder`.
function(_cudacompat_describe_project out folder has_cuda)
  _cudacompat_separators()
  get_property(data GLOBAL PROPERTY _CUDACOMPAT_DATA)
  set(${out} "${record}project${field}kernels=${data}/kernels${field}folder=${folder}")
  _cudacompat_append_variables(
    ${out} "${folder}"
    CMAKE_VERSION CMAKE_SOURCE_DIR CMAKE_BINARY_DIR CMAKE_SYSTEM_NAME CMAKE_SIZEOF_VOID_P
    CMAKE_SYSROOT CMAKE_CROSSCOMPILING CMAKE_CROSSCOMPILING_EMULATOR CMAKE_CXX_COMPILER
  )
  if(has_cuda)
    _cudacompat_append_variables(
      ${out} "${folder}"
      CMAKE_CUDA_COMPILER CMAKE_CUDA_COMPILER_ARG1 CMAKE_CUDA_COMPILER_ID CMAKE_CUDA_COMPILER_TARGET
      CMAKE_CUDA_COMPILER_LIBRARY_ROOT CMAKE_CUDA_HOST_COMPILER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES
      CMAKE_CUDA_ARCHITECTURES_ALL CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR CMAKE_CUDA_RUNTIME_LIBRARY
    )
  endif()
  foreach(name IN ITEMS LAUNCHER LAUNCHER_TIMEOUT TESTS REQUIRED_LIST)
    _cudacompat_setting(${name} value)
    string(APPEND ${out} "${field}CUDACOMPAT_${name}=${value}")
    _cudacompat_append_variables(${out} "${folder}" CUDACOMPAT_${name})
  endforeach()
  # Visual Studio compiles with the cl.exe beside its linker, which need not be on PATH.
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    get_filename_component(tools "${CMAKE_LINKER}" DIRECTORY)
    string(APPEND ${out} "${field}CMAKE_CUDA_HOST_COMPILER=${tools}/cl.exe")
  endif()
  _cudacompat_configurations(configurations "${CMAKE_SOURCE_DIR}")
  string(APPEND ${out} "${field}configurations=${configurations}")
  foreach(name IN ITEMS CMAKE_CUDA_ARCHITECTURES TORCH_CUDA_ARCH_LIST)
    if(DEFINED CACHE{${name}})
      get_property(help CACHE ${name} PROPERTY HELPSTRING)
      string(APPEND ${out} "${field}cached ${name}=$CACHE{${name}}${field}help ${name}=${help}")
    endif()
  endforeach()

  # Any of these may be the project's own option for its list.
  string(APPEND ${out} "${record}cache")
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(CMAKE_|CUDACOMPAT_|_)|[^A-Za-z0-9_.+-]")
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    if(NOT type MATCHES "^(INTERNAL|STATIC|PATH)$")
      string(APPEND ${out} "${field}${name}=$CACHE{${name}}")
    endif()
  endforeach()
  return(PROPAGATE ${out})
endfunction()

function(_cudacompat_configurations out folder)
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    set(${out} "${CMAKE_CONFIGURATION_TYPES}")
  else()
    get_directory_property(${out} DIRECTORY "${folder}" DEFINITION CMAKE_BUILD_TYPE)
  endif()
  return(PROPAGATE ${out})
endfunction()

# Whether `name` in `folder` is an ordinary variable, which hides the cache entry and so -D.
function(_cudacompat_hides_cache out folder name)
  set(${out} TRUE)
  if(DEFINED CACHE{${name}})
    set(cached "$CACHE{${name}}")
    set_property(CACHE ${name} PROPERTY VALUE _cudacompat_marker)
    get_directory_property(seen DIRECTORY "${folder}" DEFINITION ${name})
    set_property(CACHE ${name} PROPERTY VALUE "${cached}")
    string(COMPARE NOTEQUAL "${seen}" _cudacompat_marker ${out})
  endif()
  return(PROPAGATE ${out})
endfunction()

# The record for the CUDA settings that a folder gives its targets.
function(_cudacompat_describe_folder out folder)
  _cudacompat_separators()
  get_directory_property(parent DIRECTORY "${folder}" PARENT_DIRECTORY)
  get_directory_property(excluded DIRECTORY "${folder}" EXCLUDE_FROM_ALL)
  set(${out} "${record}folder${field}path=${folder}${field}parent=${parent}")
  string(APPEND ${out} "${field}EXCLUDE_FROM_ALL=${excluded}")
  foreach(name IN ITEMS CMAKE_CUDA_ARCHITECTURES TORCH_CUDA_ARCH_LIST)
    _cudacompat_hides_cache(hides "${folder}" ${name})
    string(APPEND ${out} "${field}hides ${name}=${hides}")
  endforeach()
  _cudacompat_append_variables(
    ${out} "${folder}"
    CMAKE_CUDA_ARCHITECTURES CMAKE_CUDA_FLAGS TORCH_CUDA_ARCH_LIST Torch_FOUND NVCC_FLAGS_EXTRA CMAKE_CXX_FLAGS
  )

  _cudacompat_configurations(configurations "${folder}")
  foreach(configuration IN LISTS configurations)
    string(TOUPPER "CMAKE_CUDA_FLAGS_${configuration}" name)
    get_directory_property(flags DIRECTORY "${folder}" DEFINITION ${name})
    string(APPEND ${out} "${field}configuration_flags=${flags}")
  endforeach()
  return(PROPAGATE ${out})
endfunction()
