# Downloads the pinned release of a library. It keeps to FetchContent's settings but does not call it,
# since that is silent while it waits, and its failure ends the configure before we can name the
# package to install.
include(FetchContent)

# Under pip, the environment is the easy way to give these.
foreach(setting IN ITEMS CUDACOMPAT_DOWNLOAD_TIMEOUT CUDACOMPAT_DOWNLOAD_MIRROR)
  if("${${setting}}" STREQUAL "")
    set(${setting} "$ENV{${setting}}")
  endif()
endforeach()
if(CUDACOMPAT_DOWNLOAD_TIMEOUT STREQUAL "")
  set(CUDACOMPAT_DOWNLOAD_TIMEOUT 60)
endif()

# Saves the release of `name` as `archive`, or sets `failure` to the reason why not.
function(_cudacompat_download_archive name archive)
  set(seconds "${CUDACOMPAT_DOWNLOAD_TIMEOUT}")
  if(NOT seconds MATCHES "^[1-9][0-9]*$")
    message(
      FATAL_ERROR
      "CUDACOMPAT_DOWNLOAD_TIMEOUT is '${seconds}'; give whole seconds, such as 60."
    )
  endif()
  set(url "${library.${name}.URL}")
  set(mirror "${CUDACOMPAT_DOWNLOAD_MIRROR}")
  if(NOT mirror STREQUAL "")
    if(NOT mirror MATCHES "^[a-z]+://")
      message(
        FATAL_ERROR
        "CUDACOMPAT_DOWNLOAD_MIRROR is '${mirror}'; give a URL, such as file:///srv/sources."
      )
    endif()
    cmake_path(GET url FILENAME file)
    string(REGEX REPLACE "/$" "" mirror "${mirror}")
    set(url "${mirror}/${file}")
  endif()

  message(NOTICE "CudaCompat: downloading ${name}, for at most ${seconds} s, from ${url}")
  file(DOWNLOAD "${url}" "${archive}" TIMEOUT ${seconds} STATUS status)
  list(POP_FRONT status code reason)
  if(NOT code EQUAL 0)
    set(failure "The download of ${url} failed: ${reason}." PARENT_SCOPE)
    return()
  endif()
  file(SHA256 "${archive}" sum)
  if(NOT sum STREQUAL "${library.${name}.SHA256}")
    set(failure "${url} is not the pinned release: its SHA-256 is ${sum}." PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to the folder of the unpacked release, or to nothing. The reason for a failure is in the
# global property CUDACOMPAT_DOWNLOAD_FAILURE. After one failure no other download is tried, so a
# machine with no network waits once.
function(cudacompat_download out name)
  # The base may be shared with a project that has its own copy of this library.
  string(SUBSTRING "${library.${name}.SHA256}" 0 8 release)
  set(folder "${FETCHCONTENT_BASE_DIR}/cudacompat-${name}-${release}")

  if(NOT EXISTS "${folder}/source")
    get_property(failure GLOBAL PROPERTY CUDACOMPAT_DOWNLOAD_FAILURE)
    if(FETCHCONTENT_FULLY_DISCONNECTED)
      set(failure "FETCHCONTENT_FULLY_DISCONNECTED forbids a download.")
    elseif(NOT failure)
      file(REMOVE_RECURSE "${folder}")
      _cudacompat_download_archive(${name} "${folder}/archive")
    endif()
    if(failure)
      set_property(GLOBAL PROPERTY CUDACOMPAT_DOWNLOAD_FAILURE "${failure}")
      set(${out} "" PARENT_SCOPE)
      return()
    endif()
    file(ARCHIVE_EXTRACT INPUT "${folder}/archive" DESTINATION "${folder}/unpacked" TOUCH)
    file(GLOB top "${folder}/unpacked/*")
    file(RENAME "${top}" "${folder}/source")
    file(REMOVE_RECURSE "${folder}/archive" "${folder}/unpacked")
  endif()
  set(${out} "${folder}/source" PARENT_SCOPE)
endfunction()
