# What a consumer compiles for CudaCompat::preflight, relative to the root of the sources.
set(
  CUDACOMPAT_PREFLIGHT_SOURCES
  matrix/diagnosis/*.cpp
  matrix/findings/*_causes.cpp
  matrix/findings/*_wording.cpp
  matrix/findings/machine_*.cpp
  matrix/findings/phrases.cpp
  matrix/fleet/host_names.cpp
  matrix/lists/build_stamp.cpp
  matrix/lists/list_images.cpp
  matrix/lists/spell_list.cpp
  matrix/model/*.cpp
  matrix/rules/*.cpp
  matrix/tables/api_calls.cpp
  matrix/tables/architectures.cpp
  matrix/tables/errors.cpp
  matrix/tables/libraries.cpp
  matrix/tables/pci_ids.cpp
  matrix/tables/toolkits.cpp
  probe/binary/bytes.cpp
  probe/binary/cubin.cpp
  probe/binary/elf.cpp
  probe/binary/fatbin.cpp
  probe/binary/header_window.cpp
  probe/binary/units.cpp
  probe/machine/driver_library.cpp
  probe/machine/interview.cpp
  probe/machine/surroundings.cpp
  probe/machine/transcript.cpp
  probe/preflight/loaded_code.cpp
  probe/preflight/preflight.cpp
  probe/preflight/verdict.cpp
  probe/system/environment.cpp
)

if(WIN32)
  list(
    APPEND CUDACOMPAT_PREFLIGHT_SOURCES
    probe/machine/surroundings_windows.cpp
    probe/preflight/loaded_modules_windows.cpp
    probe/system/environment_windows.cpp
    probe/system/mapped_file_windows.cpp
    probe/system/shared_library_windows.cpp
  )
  set(CUDACOMPAT_PREFLIGHT_LIBRARIES setupapi cfgmgr32 version)
else()
  list(
    APPEND CUDACOMPAT_PREFLIGHT_SOURCES
    probe/machine/device_nodes_linux.cpp
    probe/machine/file_tree_linux.cpp
    probe/machine/library_search_linux.cpp
    probe/machine/surroundings_linux.cpp
    probe/preflight/loaded_modules_linux.cpp
    probe/system/environment_linux.cpp
    probe/system/files.cpp
    probe/system/mapped_file_linux.cpp
    probe/system/shared_library_linux.cpp
  )
  set(CUDACOMPAT_PREFLIGHT_LIBRARIES ${CMAKE_DL_LIBS})
endif()

list(TRANSFORM CUDACOMPAT_PREFLIGHT_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/../../")
file(
  GLOB CUDACOMPAT_PREFLIGHT_SOURCES
  RELATIVE "${CMAKE_CURRENT_LIST_DIR}/../.."
  ${CUDACOMPAT_PREFLIGHT_SOURCES}
)
