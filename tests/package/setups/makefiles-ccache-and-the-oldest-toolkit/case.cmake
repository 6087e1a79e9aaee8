include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 12.0 CMAKE 3.31 GENERATOR "Unix Makefiles" CCACHE)
