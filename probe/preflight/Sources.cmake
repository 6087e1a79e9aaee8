# What a consumer compiles for CudaCompat::preflight, relative to the root of the sources.
set(
  CUDACOMPAT_PREFLIGHT_SOURCES
  matrix/diagnosis/diagnose.cpp
  matrix/diagnosis/machine_from_evidence.cpp
  matrix/diagnosis/observed_machine.cpp
  matrix/diagnosis/visible_devices.cpp
  matrix/findings/machine_*.cpp
  matrix/lists/build_stamp.cpp
  matrix/lists/list_images.cpp
  matrix/lists/spell_list.cpp
  matrix/model/*.cpp
  matrix/rules/*.cpp
  matrix/tables/architectures.cpp
  matrix/tables/errors.cpp
  matrix/tables/pci_ids.cpp
  matrix/tables/toolkits.cpp
  probe/machine/driver_library.cpp
  probe/machine/interview.cpp
  probe/machine/surroundings.cpp
  probe/machine/transcript.cpp
  probe/preflight/*.cpp
  probe/system/environment.cpp
)

if(WIN32)
  list(
    APPEND CUDACOMPAT_PREFLIGHT_SOURCES
    probe/machine/surroundings_windows.cpp
    probe/system/environment_windows.cpp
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
    probe/system/environment_linux.cpp
    probe/system/files.cpp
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
