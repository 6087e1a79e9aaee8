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

# Appends to `text` the fields that say what kinds of source the target has, then a record for each
# CUDA source.
function(_cudacompat_describe_sources)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(cuda_sources "")
  _cudacompat_hide_brackets(sources)
  if(sources MATCHES "\\$<")
    string(REGEX MATCHALL "\\$<[^>]*>+[^;]*" computed "${sources}")
    string(APPEND text "${field}computed_sources=${computed}")
  endif()
  if(sources MATCHES "\\.(o|obj)(;|$)")
    set(objects "${sources}")
    list(FILTER objects INCLUDE REGEX "\\.(o|obj)$")
    string(APPEND text "${field}object_sources=${objects}")
  endif()
  list(FILTER sources EXCLUDE REGEX "\\$<|>|\\.(h|hpp|cuh|o|obj)$|^$")
  foreach(source IN LISTS sources)
    _cudacompat_restore_brackets(source)
    # Asking about a generated file under the source folder would move it there.
    if(IS_ABSOLUTE "${source}")
      set(path "${source}")
    elseif(EXISTS "${SOURCE_DIR}/${source}")
      set(path "${SOURCE_DIR}/${source}")
    else()
      get_target_property(path ${target} BINARY_DIR)
      string(APPEND path "/${source}")
    endif()
    get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(language STREQUAL "CXX")
      set(has_cxx ON)
    elseif(language STREQUAL "CUDA" OR (NOT language AND source MATCHES "\\.cu$"))
      get_property(options SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
      get_property(flags SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_FLAGS)
      get_property(unused SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY HEADER_FILE_ONLY)
      string(
        APPEND cuda_sources
        "${record}source${field}path=${source}${field}HEADER_FILE_ONLY=${unused}"
        "${field}COMPILE_OPTIONS=${options}${field}COMPILE_FLAGS=${flags}"
      )
    endif()
  endforeach()
  set(text "${text}${field}has_cxx_sources=${has_cxx}${cuda_sources}" PARENT_SCOPE)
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

# Defines a macro that appends these properties of `target` to `text`, and leaves each in a variable
# of its name. Commands that are written out take half the time of a loop.
function(_cudacompat_define_reader name)
  set(commands "")
  set(fields "")
  foreach(property IN LISTS ARGN)
    string(APPEND commands "get_target_property(${property} \${target} ${property})\n")
    string(APPEND fields "\${field}${property}=\${${property}}")
  endforeach()
  cmake_language(
    EVAL CODE "macro(${name})\n${commands}string(APPEND text \"${fields}\")\nendmacro()"
  )
endfunction()

_cudacompat_define_reader(
  _cudacompat_read_interface
  TYPE INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_LIBRARIES INTERFACE_SOURCES INTERFACE_INCLUDE_DIRECTORIES
)
_cudacompat_define_reader(
  _cudacompat_read_compiled
  SOURCE_DIR CUDA_ARCHITECTURES COMPILE_OPTIONS COMPILE_FLAGS LINK_LIBRARIES INCLUDE_DIRECTORIES
  LINK_DIRECTORIES EXCLUDE_FROM_ALL CUDA_SEPARABLE_COMPILATION
)
_cudacompat_define_reader(
  _cudacompat_read_object_kind
  CUDA_PTX_COMPILATION CUDA_CUBIN_COMPILATION CUDA_FATBIN_COMPILATION CUDA_OPTIX_COMPILATION
)
_cudacompat_define_reader(_cudacompat_read_external _EP_BINARY_DIR EXCLUDE_FROM_ALL)
_cudacompat_define_reader(_cudacompat_read_alias ALIASED_TARGET)

# Appends the project's own `targets` to the request, and what they link to `linked`.
function(_cudacompat_write_own_targets targets)
  set(has_cxx "")
  foreach(target IN LISTS targets)
    set(text "${record}target${field}name=${target}")
    _cudacompat_read_interface()
    if(TYPE STREQUAL "UTILITY")
      _cudacompat_read_external()
    elseif(TYPE STREQUAL "INTERFACE_LIBRARY")
      string(APPEND linked ";${INTERFACE_LINK_LIBRARIES}")
    else()
      _cudacompat_read_compiled()
      if(TYPE STREQUAL "OBJECT_LIBRARY")
        _cudacompat_read_object_kind()
      endif()
      _cudacompat_describe_sources()
      string(APPEND linked ";${INTERFACE_LINK_LIBRARIES};${LINK_LIBRARIES}")
    endif()
    string(APPEND all "${text}")
  endforeach()
  return(PROPAGATE all linked)
endfunction()

# Appends every folder and target to the request, then the imported targets and aliases that they
# link or that are given. Sets `uses_preflight`.
function(_cudacompat_write_targets folders)
  _cudacompat_separators()
  set(request "${CMAKE_BINARY_DIR}/cudacompat/request")
  set(pending "${ARGN}")
  set(seen "")
  foreach(folder IN LISTS folders)
    _cudacompat_restore_brackets(folder)
    _cudacompat_describe_folder(all "${folder}")
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    set(linked "")
    _cudacompat_write_own_targets("${targets}")
    file(APPEND "${request}" "${all}")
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
        _cudacompat_read_interface()
        _cudacompat_read_alias()
        _cudacompat_locate_imported()
        file(APPEND "${request}" "${text}${field}IMPORTED_LOCATION=${IMPORTED_LOCATION}")
        string(APPEND pending ";${INTERFACE_LINK_LIBRARIES};${ALIASED_TARGET}")
      endif()
    endforeach()
  endwhile()
  if("CudaCompat::preflight" IN_LIST seen)
    set(uses_preflight TRUE PARENT_SCOPE)
  else()
    set(uses_preflight FALSE PARENT_SCOPE)
  endif()
endfunction()
