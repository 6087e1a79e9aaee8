# Gets a library of the table from FETCHCONTENT_SOURCE_DIR_<NAME>, else from the system, else from a
# download, and says what to install when none of those has it.
foreach(part IN ITEMS Libraries Download SystemLibraries SourceLibraries)
  include("${CMAKE_CURRENT_LIST_DIR}/${part}.cmake")
endforeach()

# Defines cudacompat_<name> if it can. The further arguments are where to look: SYSTEM, DOWNLOAD.
function(cudacompat_provide name)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} setting)
  set(source "${${setting}}")
  if(source AND NOT EXISTS "${source}/${library.${name}.NOTICE}")
    message(FATAL_ERROR "${setting} is '${source}', which does not hold the sources of ${name}.")
  endif()
  if(NOT source AND "SYSTEM" IN_LIST ARGN)
    cudacompat_use_system_library(${name})
  endif()
  if(NOT source AND "DOWNLOAD" IN_LIST ARGN AND NOT TARGET cudacompat_${name})
    cudacompat_download(source ${name})
  endif()
  if(NOT source)
    return()
  endif()
  if(name STREQUAL "libarchive")
    cudacompat_provide_all(missing zlib bzip2 xz)
    if(missing)
      return()
    endif()
  endif()
  cmake_path(ABSOLUTE_PATH source)
  cmake_language(CALL cudacompat_build_${name} "${source}")
  install(
    FILES "${source}/${library.${name}.NOTICE}"
    DESTINATION share/doc/cudacompat/licenses
    RENAME ${name}.txt
  )
endfunction()

# Sets `out` to those of the named libraries that cannot be had in any way.
function(cudacompat_provide_all out)
  set(${out} "")
  foreach(name IN LISTS ARGN)
    if(NOT TARGET cudacompat_${name})
      cudacompat_provide(${name} SYSTEM DOWNLOAD)
    endif()
    if(NOT TARGET cudacompat_${name})
      list(APPEND ${out} ${name})
    endif()
  endforeach()
  return(PROPAGATE ${out})
endfunction()

# Says that the named libraries are missing, what follows from that, and how to install them.
function(cudacompat_report_missing level consequence)
  foreach(name IN LISTS ARGN)
    foreach(manager IN ITEMS APT DNF CONDA)
      string(APPEND ${manager}_packages " ${library.${name}.${manager}}")
    endforeach()
  endforeach()
  list(JOIN ARGN ", " names)
  get_property(failure GLOBAL PROPERTY CUDACOMPAT_DOWNLOAD_FAILURE)
  if(NOT failure)
    set(failure "-DCUDACOMPAT_FETCH_LIBARCHIVE=AUTO would download it.")
  endif()
  # message() rewraps a line unless it begins with a space.
  message(
    ${level}
    " CudaCompat: could not find ${names}, ${consequence}.\n ${failure}\n"
    " fix: apt-get install${APT_packages}\n"
    "  or: dnf install${DNF_packages}\n"
    "  or: conda install -c conda-forge${CONDA_packages}"
  )
endfunction()

function(cudacompat_require)
  cudacompat_provide_all(missing ${ARGN})
  if(missing)
    cudacompat_report_missing(FATAL_ERROR "which the tool needs" ${missing})
  endif()
endfunction()
