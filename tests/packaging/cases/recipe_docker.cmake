need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

run_ci_recipe("Docker builds" dockerfile)
expect(output "CudaCompat: app: 80;89")
