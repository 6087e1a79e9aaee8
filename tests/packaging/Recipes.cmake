# Runs the recipes of docs/recipes.md in WORK, on a copy of projects/app.
install_package()
file(COPY "${PROJECTS}/app/" DESTINATION "${WORK}")
set(ENV{PATH} "${STAND_INS}:$ENV{PATH}")

# run_recipe(heading [STATUS status]) runs a shell recipe as it is written.
function(run_recipe heading)
  read_recipe(script "${heading}" sh)
  file(WRITE "${WORK}/recipe.sh" "${script}")
  run(bash -eo pipefail recipe.sh ${ARGN})
  return(PROPAGATE output)
endfunction()

# Runs the cmake and ctest lines of a CI file, except the install, which the slow tests cover. The
# generator has several configurations, since that needs the most from the commands.
function(run_ci_recipe heading language)
  read_recipe(recipe "${heading}" ${language})
  string(REGEX REPLACE "\n( +- (run: )?|RUN )(cmake|ctest) " "\n@\\3 " script "\n${recipe}")
  string(REGEX REPLACE "\n([^@\n]|@[^\n]*third_party)[^\n]*" "" script "${script}")
  string(REPLACE "\n@" "\n" script "${script}")
  file(WRITE "${WORK}/recipe.sh" "${script}")
  set(ENV{CMAKE_GENERATOR} "Ninja Multi-Config")
  run(bash -eo pipefail recipe.sh)
  expect(output "cudacompat.target.app [. ]+Passed")
  return(PROPAGATE output)
endfunction()

# Builds the program that the recipes check.
function(build_app)
  file(MAKE_DIRECTORY "${WORK}/build")
  run("$ENV{CUDACXX}" app.cu -o build/app ${ARGN})
endfunction()
