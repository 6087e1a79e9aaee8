need_cuda_12_9()
include("${CMAKE_CURRENT_LIST_DIR}/../Recipes.cmake")

read_recipe(options "A release gate" toml)
file(WRITE "${WORK}/cudacompat.toml" "${options}")
file(CREATE_LINK build "${WORK}/dist" SYMBOLIC)

build_app(-arch=all-major -gencode=arch=compute_75,code=sm_75)
run(cudacompat inspect dist --format json)
file(WRITE "${WORK}/last-release.json" "${stdout}")
run_recipe("A release gate")
run(cudacompat diff this-release.json dist)

build_app(-arch=sm_90)
run_recipe("A release gate" STATUS 1)
expect(output "T4.*arch-not-covered")
