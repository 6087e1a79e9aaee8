# Finds the system's copy of a library. A static one is preferred: the linker then takes only what
# we call, and the tool starts faster and runs on a machine that lacks the library.

# Sets `out` to the static copy of `library` and what that needs, if those make a whole.
function(_cudacompat_find_static out library include_dir)
  set(${out} "" PARENT_SCOPE)
  find_library(found NAMES lib${library}.a ${library}_static NO_CACHE)
  if(NOT found)
    return()
  endif()
  if(library STREQUAL "archive")
    # What its zip reader and our filters call. A distribution builds it with one of the last two.
    foreach(
      needed
      IN
      ITEMS z lzma bz2 zstd nettle crypto
    )
      find_library(${needed}_file NAMES lib${needed}.a ${needed}_static ${needed} NO_CACHE)
      if(${needed}_file)
        list(APPEND found "${${needed}_file}")
      endif()
    endforeach()
    # Some builds of it need still more, which only the shared copy records.
    try_compile(
      links
      SOURCE_FROM_CONTENT
        reader.c
        [[
        #include <archive.h>
        int main(void) {
          struct archive* reader = archive_read_new();
          return archive_read_support_filter_gzip(reader) + archive_read_support_filter_xz(reader) +
                 archive_read_support_filter_bzip2(reader) + archive_read_support_format_tar(reader) +
                 archive_read_support_filter_zstd(reader) + archive_read_support_format_zip(reader);
        }]]
      CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${include_dir}"
      COMPILE_DEFINITIONS -DLIBARCHIVE_STATIC
      LINK_LIBRARIES ${found} Threads::Threads ${CMAKE_DL_LIBS}
      NO_CACHE
    )
    if(NOT links)
      return()
    endif()
  endif()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Defines the target cudacompat_<name>, if the system has the library.
function(cudacompat_use_system_library name)
  find_path(cudacompat_${name}_INCLUDE_DIR "${library.${name}.HEADER}")
  mark_as_advanced(cudacompat_${name}_INCLUDE_DIR)
  set(include_dir "${cudacompat_${name}_INCLUDE_DIR}")
  if(NOT include_dir)
    return()
  endif()

  set(library "${library.${name}.LIBRARY}")
  set(static "")
  set(shared "")
  if(NOT library STREQUAL "")
    if(CUDACOMPAT_PREFER_STATIC)
      _cudacompat_find_static(static ${library} "${include_dir}")
    endif()
    if(NOT static)
      unset(shared)
      find_library(shared ${library} NO_CACHE)
      if(NOT shared)
        return()
      endif()
    endif()
  endif()

  add_library(cudacompat_${name} INTERFACE)
  target_include_directories(cudacompat_${name} SYSTEM INTERFACE "${include_dir}")
  target_link_libraries(cudacompat_${name} INTERFACE ${static} ${shared})
  if(static AND name STREQUAL "libarchive")
    target_compile_definitions(cudacompat_libarchive INTERFACE LIBARCHIVE_STATIC)
  endif()
endfunction()
