need_cuda_12_9()
need_program(git git)
need_program(python python3)

# A wheel from a git URL. The repository is a copy, so that it has what is not yet committed.
set(
  parts
  cmake
  docs
  kernels
  matrix
  packaging
  probe
  CMakeLists.txt
  LICENSE
  README.md
  pyproject.toml
)
list(TRANSFORM parts PREPEND "${SOURCE}/")
file(COPY ${parts} DESTINATION "${WORK}/repository")
run("${git}" init repository)
run("${git}" -C repository add .)
run("${git}" -C repository -c user.name=Test -c user.email=test@example.org commit -m Copy)
run("${python}" -m venv builder)
run(builder/bin/pip wheel --wheel-dir wheels "git+file://${WORK}/repository")
file(GLOB wheel "${WORK}/wheels/*")
expect(wheel "/cudacompat-${VERSION}-py3-none-linux_[a-z0-9_]+.whl$")

# As a requirement of an isolated build, where a list that misses a GPU must stop it.
file(COPY "${PROJECTS}/app" DESTINATION "${WORK}")
file(READ "${WORK}/app/pyproject.toml" description)
string(REPLACE "core\"]" "core\", \"cudacompat @ file://${wheel}\"]" description "${description}")
file(WRITE "${WORK}/app/pyproject.toml" "${description}")
set(build_for_t4 wheel ./app -Ccmake.define.CUDACOMPAT_GPUS=T4)
run(env CUDAARCHS=90 builder/bin/pip ${build_for_t4} STATUS 1)
expect(output arch-not-covered)
run(env CUDAARCHS=75 builder/bin/pip ${build_for_t4})

# In an environment that is not active, then in one that is.
run("${python}" -m venv "an env")
run("an env/bin/pip" install "${wheel}" scikit-build-core)
run(env CUDAARCHS=90 "an env/bin/pip" ${build_for_t4} --no-build-isolation STATUS 1)
expect(output arch-not-covered)

read_recipe(recipe "A wheel build" sh)
file(
  WRITE "${WORK}/recipe.sh"
  ". '${WORK}/an env/bin/activate'\ncudacompat-matrix --help\n${recipe}"
)
file(APPEND "${WORK}/recipe.sh" "cmake -S . -B build\n")
run(bash -e "${WORK}/recipe.sh" IN "${WORK}/app")
expect(output "usage: cudacompat-matrix.*verdict: pass.*CudaCompat: app: 75;80;90")

run("an env/bin/pip" uninstall --yes cudacompat)
file(GLOB_RECURSE left RELATIVE "${WORK}/an env" "${WORK}/an env/*")
expect_no(left "[Cc]uda[Cc]ompat")

# The action's install, and a second use that keeps it.
set(install env "RUNNER_TEMP=${WORK}" GITHUB_PATH=path GITHUB_ACTION_PATH=/nowhere)
run(${install} "INPUT_PACKAGE=${wheel}" bash "${SOURCE}/packaging/action/install.sh")
run(${install} bash "${SOURCE}/packaging/action/install.sh")
file(STRINGS "${WORK}/path" folder LIMIT_COUNT 1)
set(ENV{PATH} "${folder}:$ENV{PATH}")
run(cudacompat-matrix --help)
run("${CMAKE_COMMAND}" -S app -B b -DCMAKE_CUDA_ARCHITECTURES=75 -DCUDACOMPAT_GPUS=T4)
expect(stdout "CudaCompat: app: 75")
