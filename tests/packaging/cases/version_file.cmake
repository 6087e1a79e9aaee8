install_package()

# Finds the package at the end of project(), and so before cmake_minimum_required().
function(find_version version)
  file(WRITE "${WORK}/find.cmake" "find_package(CudaCompat ${version} REQUIRED)")
  run("${CMAKE_COMMAND}" --fresh -S "${PROJECTS}/old_policies" -B b "-DCMAKE_PROJECT_INCLUDE=${WORK}/find.cmake" ${ARGN})
  expect_no(output CMP0012)
  return(PROPAGATE output)
endfunction()

find_version("${VERSION} EXACT")
find_version(0.1)
find_version(99 STATUS 1)
expect(output "version: ${VERSION}")

run(cudacompat --version)
expect(stdout "^cudacompat ${VERSION}\n$")
