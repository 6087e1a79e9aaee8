include(PreflightApplications.cmake)
add_preflight_library(machine_test_preflight)
add_preflight_applications(machine_test_preflight)

cudacompat_add_unit_tests(machine_tests machine_test_preflight cudacompat_fleet)
target_sources(machine_tests PRIVATE fake_system.cpp)
target_compile_definitions(machine_tests PRIVATE "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
