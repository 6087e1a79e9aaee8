include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
check_setup(TOOLKIT 13.2 CMAKE 4 GENERATOR "Ninja Multi-Config" LTO)
