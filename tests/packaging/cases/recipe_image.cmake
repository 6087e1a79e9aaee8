need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

build_app(-arch=sm_90)
run_recipe("A container image" STATUS 1)
expect(output "A100.*arch-not-covered")

build_app(-gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90)
run_recipe("A container image")
expect(output "verdict: pass")
