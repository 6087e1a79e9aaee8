include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 13.2 GENERATOR Ninja)
check_setup(TOOLKIT 13.2 CMAKE 3.31 GENERATOR "Ninja Multi-Config")
check_setup(TOOLKIT 13.2 CMAKE 4 GENERATOR "Unix Makefiles")
