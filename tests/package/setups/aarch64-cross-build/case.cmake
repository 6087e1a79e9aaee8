include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 13.2 AARCH64)
