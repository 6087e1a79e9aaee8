include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 12.0 CCACHE GENERATOR Ninja)
check_setup(TOOLKIT 12.0 CCACHE CMAKE 3.31 GENERATOR "Ninja Multi-Config")
check_setup(TOOLKIT 12.0 CCACHE CMAKE 4 GENERATOR "Unix Makefiles")
