include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 12.4 CLANG GENERATOR "Ninja Multi-Config")
check_setup(TOOLKIT 12.4 CLANG CMAKE 3.31 GENERATOR "Unix Makefiles")
check_setup(TOOLKIT 12.4 CLANG CMAKE 4 GENERATOR Ninja)
