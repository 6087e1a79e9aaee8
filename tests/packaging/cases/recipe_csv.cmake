need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

build_app(-arch=sm_80)
set(ENV{DRIVER} 580.65.06)
run_recipe("A machine without the tool")
expect(output "verdict: pass")

set(ENV{DRIVER} 470.256.02)
run_recipe("A machine without the tool" STATUS 1)
expect(output driver-too-old)
