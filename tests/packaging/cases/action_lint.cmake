# actionlint reads an action through a workflow that uses it: here, the one in the recipes.
need_program(actionlint actionlint "${TOOLKITS}/actionlint/bin")
file(COPY "${SOURCE}/action.yml" DESTINATION "${WORK}/third_party/cudacompat")
file(MAKE_DIRECTORY "${WORK}/.git")
read_recipe(workflow "GitHub Actions" yaml)

file(WRITE "${WORK}/.github/workflows/recipe.yml" "${workflow}")
run("${actionlint}")

string(REPLACE "paths:" "files:" workflow "${workflow}")
file(WRITE "${WORK}/.github/workflows/recipe.yml" "${workflow}")
run("${actionlint}" STATUS 1)
expect(stdout "input \"files\" is not defined in action")
