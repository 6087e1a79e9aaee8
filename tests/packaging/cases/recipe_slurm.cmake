need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

build_app(-arch=sm_80)
set(ENV{BUSY} n4)
run_recipe("A snapshot of every node" STATUS 1)

unset(ENV{BUSY})
run_recipe("A snapshot of every node")
expect(output "verdict: pass")
file(GLOB nodes RELATIVE "${WORK}/nodes" "${WORK}/nodes/*")
expect(nodes "^n1.csv;n4.csv;n6.csv;n8.csv$")
