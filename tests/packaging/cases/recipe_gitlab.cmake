need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

run_ci_recipe(GitLab yaml)
file(READ "${WORK}/build/junit.xml" report)
expect(report cudacompat.coverage)
