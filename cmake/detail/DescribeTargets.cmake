# Writes down folders, targets and CUDA sources as they are. The tool draws the conclusions, since
# it is far quicker at it. This runs for every target, so each command counts.
include_guard(GLOBAL)

# `folder` and all below it, parents first, with their brackets hidden.
function(_cudacompat_list_folders out folder)
  _cudacompat_separators()
  _cudacompat_restore_brackets(folder)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  _cudacompat_hide_brackets(children)
  _cudacompat_hide_brackets(folder)
  set(all "${folder}")
  foreach(child IN LISTS children)
    _cudacompat_list_folders(below "${child}")
    list(APPEND all ${below})
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# For the few targets that have such sources: notes those that are computed or are objects, and hides
# brackets.
function(_cudacompat_describe_odd_sources)
  _cudacompat_hide_brackets(SOURCES)
  string(REGEX MATCHALL "\\$<[^>]*>+[^;]*" computed "${SOURCES}")
  set(objects "${SOURCES}")
  list(FILTER objects INCLUDE REGEX "\\.(o|obj)$")
  list(FILTER SOURCES EXCLUDE REGEX "\\$<|>|\\.(o|obj)$|^$")
  set(more "${field}computed_sources=${computed}${field}object_sources=${objects}")
  return(PROPAGATE SOURCES more)
endfunction()

# Sets `path` for a source that has hidden brackets or is generated. Asking about a generated file
# under the source folder would move it there.
function(_cudacompat_locate_source)
  _cudacompat_restore_brackets(source)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${SOURCE_DIR}" OUTPUT_VARIABLE path)
  if(NOT EXISTS "${path}")
    get_target_property(folder ${target} BINARY_DIR)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE path)
  endif()
  if(NOT EXISTS "${path}")
    string(APPEND more "${record}generated_source")
  endif()
  return(PROPAGATE source path more)
endfunction()

# Sets IMPORTED_LOCATION to the file that this build type would link.
function(_cudacompat_locate_imported)
  get_property(configurations TARGET ${target} PROPERTY IMPORTED_CONFIGURATIONS)
  get_property(IMPORTED_LOCATION TARGET ${target} PROPERTY IMPORTED_LOCATION)
  foreach(configuration IN ITEMS ${CMAKE_BUILD_TYPE} ${configurations})
    string(TOUPPER "IMPORTED_LOCATION_${configuration}" name)
    get_target_property(file ${target} ${name})
    if(file)
      set(IMPORTED_LOCATION "${file}")
      break()
    endif()
  endforeach()
  return(PROPAGATE IMPORTED_LOCATION)
endfunction()

# Appends a field to `out` for each of these properties of `target`.
function(_cudacompat_append_properties out)
  foreach(name IN LISTS ARGN)
    get_target_property(${name} ${target} ${name})
    string(APPEND ${out} "${field}${name}=${${name}}")
  endforeach()
  return(PROPAGATE ${out})
endfunction()

# Appends the project's own `targets` to the request, and sets `linked` to what they link. It is all
# written out, since calls and loops would double the time.
function(_cudacompat_write_own_targets targets)
  set(linked "")
  foreach(target IN LISTS targets)
    get_target_property(TYPE ${target} TYPE)
    get_target_property(INTERFACE_LINK_LIBRARIES ${target} INTERFACE_LINK_LIBRARIES)
    set(more "")
    if(TYPE STREQUAL "UTILITY" OR TYPE STREQUAL "INTERFACE_LIBRARY")
      _cudacompat_append_properties(more ${interface} _EP_BINARY_DIR EXCLUDE_FROM_ALL)
      file(APPEND "${request}" "${record}target${field}name=${target}${more}")
      string(APPEND linked ";${INTERFACE_LINK_LIBRARIES}")
      continue()
    endif()
    get_target_property(INTERFACE_COMPILE_OPTIONS ${target} INTERFACE_COMPILE_OPTIONS)
    get_target_property(INTERFACE_SOURCES ${target} INTERFACE_SOURCES)
    get_target_property(INTERFACE_INCLUDE_DIRECTORIES ${target} INTERFACE_INCLUDE_DIRECTORIES)
    get_target_property(SOURCE_DIR ${target} SOURCE_DIR)
    get_target_property(CUDA_ARCHITECTURES ${target} CUDA_ARCHITECTURES)
    get_target_property(COMPILE_OPTIONS ${target} COMPILE_OPTIONS)
    get_target_property(COMPILE_FLAGS ${target} COMPILE_FLAGS)
    get_target_property(LINK_LIBRARIES ${target} LINK_LIBRARIES)
    get_target_property(INCLUDE_DIRECTORIES ${target} INCLUDE_DIRECTORIES)
    get_target_property(LINK_DIRECTORIES ${target} LINK_DIRECTORIES)
    get_target_property(EXCLUDE_FROM_ALL ${target} EXCLUDE_FROM_ALL)
    get_target_property(CUDA_SEPARABLE_COMPILATION ${target} CUDA_SEPARABLE_COMPILATION)
    get_property(SOURCES TARGET ${target} PROPERTY SOURCES)
    if(TYPE STREQUAL "OBJECT_LIBRARY" OR SOURCES MATCHES "[[<]|\\.o")
      _cudacompat_describe_odd_sources()
      _cudacompat_append_properties(
        more
        CUDA_PTX_COMPILATION CUDA_CUBIN_COMPILATION CUDA_FATBIN_COMPILATION CUDA_OPTIX_COMPILATION
      )
    endif()
    foreach(source IN LISTS SOURCES)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${SOURCE_DIR}" OUTPUT_VARIABLE path)
      if(NOT EXISTS "${path}")
        _cudacompat_locate_source()
      endif()
      get_source_file_property(LANGUAGE "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
      if(LANGUAGE STREQUAL "CXX")
        string(APPEND more "${record}cxx_source")
      elseif(LANGUAGE STREQUAL "CUDA" OR (NOT LANGUAGE AND source MATCHES "\\.cu$"))
        get_property(options SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
        get_property(flags SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_FLAGS)
        get_property(unused SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY HEADER_FILE_ONLY)
        string(
          APPEND more
          "${record}source${field}path=${source}${field}HEADER_FILE_ONLY=${unused}\
${field}COMPILE_OPTIONS=${options}${field}COMPILE_FLAGS=${flags}"
        )
      endif()
    endforeach()
    file(
      APPEND "${request}"
      "${record}target${field}name=${target}${field}TYPE=${TYPE}${field}SOURCE_DIR=${SOURCE_DIR}\
${field}INTERFACE_LINK_LIBRARIES=${INTERFACE_LINK_LIBRARIES}${field}LINK_LIBRARIES=${LINK_LIBRARIES}\
${field}INTERFACE_COMPILE_OPTIONS=${INTERFACE_COMPILE_OPTIONS}\
${field}COMPILE_OPTIONS=${COMPILE_OPTIONS}${field}COMPILE_FLAGS=${COMPILE_FLAGS}\
${field}INTERFACE_INCLUDE_DIRECTORIES=${INTERFACE_INCLUDE_DIRECTORIES}\
${field}INCLUDE_DIRECTORIES=${INCLUDE_DIRECTORIES}${field}LINK_DIRECTORIES=${LINK_DIRECTORIES}\
${field}INTERFACE_SOURCES=${INTERFACE_SOURCES}${field}EXCLUDE_FROM_ALL=${EXCLUDE_FROM_ALL}\
${field}CUDA_ARCHITECTURES=${CUDA_ARCHITECTURES}\
${field}CUDA_SEPARABLE_COMPILATION=${CUDA_SEPARABLE_COMPILATION}${more}"
    )
    string(APPEND linked ";${INTERFACE_LINK_LIBRARIES};${LINK_LIBRARIES}")
  endforeach()
  return(PROPAGATE linked)
endfunction()

# Appends every folder and target to the request, then the imported targets and aliases that they
# link or that are given. Sets `uses_preflight`.
function(_cudacompat_write_targets folders)
  _cudacompat_separators()
  set(request "${CMAKE_BINARY_DIR}/cudacompat/request")
  set(pending "${ARGN}")
  set(seen "")
  set(
    interface
    TYPE INTERFACE_LINK_LIBRARIES
    INTERFACE_COMPILE_OPTIONS
    INTERFACE_SOURCES
    INTERFACE_INCLUDE_DIRECTORIES
  )
  foreach(folder IN LISTS folders)
    _cudacompat_restore_brackets(folder)
    _cudacompat_describe_folder(text "${folder}")
    file(APPEND "${request}" "${text}")
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    _cudacompat_write_own_targets("${targets}")
    string(APPEND pending "${linked}")
    list(APPEND seen ${targets})
  endforeach()
  while(NOT pending STREQUAL "")
    # Drops each generator expression's name and keeps the targets inside it.
    string(REGEX REPLACE "\\$<[A-Z_]*:?|>:?|[],[]" ";" names "${pending}")
    list(REMOVE_DUPLICATES names)
    list(REMOVE_ITEM names "" ${seen})
    list(APPEND seen ${names})
    set(pending "")
    foreach(target IN LISTS names)
      if(TARGET "${target}")
        set(text "${record}target${field}name=${target}")
        _cudacompat_append_properties(text ${interface} ALIASED_TARGET)
        _cudacompat_locate_imported()
        file(APPEND "${request}" "${text}${field}IMPORTED_LOCATION=${IMPORTED_LOCATION}")
        get_property(linked TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
        string(APPEND pending ";${linked}")
      endif()
    endforeach()
  endwhile()
  if("CudaCompat::preflight" IN_LIST seen)
    set(uses_preflight TRUE PARENT_SCOPE)
  else()
    set(uses_preflight FALSE PARENT_SCOPE)
  endif()
endfunction()
