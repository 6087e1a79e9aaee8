need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

run_ci_recipe("GitHub Actions" yaml)
expect(output "CudaCompat: app: 75;80;90")
