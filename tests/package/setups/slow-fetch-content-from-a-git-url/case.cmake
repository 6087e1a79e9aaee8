include("${CMAKE_CURRENT_LIST_DIR}/../CheckSetup.cmake")
need_program(git git)
set(repository "${work}/repository")
foreach(
  part
  IN
  ITEMS cmake docs kernels matrix probe tests CMakeLists.txt LICENSE README.md
)
  file(COPY "${root}/${part}" DESTINATION "${repository}")
endforeach()
file(MAKE_DIRECTORY "${project}")
set(
  git
  git
  -C
  "${repository}"
  -c
  user.name=Test
  -c
  user.email=test@example.org
)
must(${git} init -b main)
must(${git} add .)
must(${git} commit -m Copy)

set(ENV{REPOSITORY_URL} "file://${repository}")
set(prefix "")
check_setup(TOOLKIT 13.0)
expect_nothing_added_to_the_project()
