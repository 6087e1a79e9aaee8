include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 13.0 GENERATOR "Unix Makefiles")
check_setup(TOOLKIT 13.0 CMAKE 3.31 GENERATOR Ninja)
check_setup(TOOLKIT 13.0 CMAKE 4 GENERATOR "Ninja Multi-Config")
