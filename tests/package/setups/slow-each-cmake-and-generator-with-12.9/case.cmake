include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 12.9 LTO GENERATOR "Ninja Multi-Config")
check_setup(TOOLKIT 12.9 LTO CMAKE 3.31 GENERATOR "Unix Makefiles")
check_setup(TOOLKIT 12.9 LTO CMAKE 4 GENERATOR Ninja)
