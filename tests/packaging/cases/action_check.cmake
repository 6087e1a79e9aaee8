install_package()
set(ptx ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry kernel() { ret; }\n")
foreach(name IN ITEMS "my dist/a.ptx" "my dist/b.ptx" "-$(touch ran)*.ptx")
  file(WRITE "${WORK}/${name}" "${ptx}")
endforeach()
file(WRITE "${WORK}/notes/empty.txt" "")

# Runs the step with these inputs, and sets `summary` and `outputs` to what it wrote for GitHub.
function(check status)
  file(WRITE "${WORK}/summary" "")
  file(WRITE "${WORK}/outputs" "")
  list(TRANSFORM ARGN PREPEND INPUT_)
  run(
    env GITHUB_STEP_SUMMARY=summary GITHUB_OUTPUT=outputs ${ARGN}
    bash "${SOURCE}/packaging/action/check.sh" STATUS ${status}
  )
  file(READ "${WORK}/summary" summary)
  file(READ "${WORK}/outputs" outputs)
  return(PROPAGATE summary outputs stdout)
endfunction()

check(0 "PATHS=my dist/*.ptx \r\n\n" "GPU=A100\nH100\n" DRIVER=550 STRICT=false)
expect(summary "^## CUDA compatibility: pass.*2 files.*A100.*H100"
)
expect(stdout "CUDA compatibility: pass")
expect(outputs "^verdict=pass\n$")

check(1 "PATHS=my dist/a.ptx" GPU=T4)
expect(summary arch-not-covered)
expect(outputs "^verdict=fail\n$")
check(1 "PATHS=my dist" GPU=H100 STRICT=True)
expect(summary jit-only)

check(0 "PATHS=-$(touch ran)*.ptx" GPU=H100)
file(GLOB ran "${WORK}/ran")
expect(ran "^$")

check(2 "PATHS=missing/*.whl" GPU=H100)
expect(summary "missing/")
expect(outputs "^verdict=error\n$")
check(2 PATHS= GPU=H100)
expect(stdout "paths is empty")
check(2 "PATHS=my dist" GPU=H100 STRICT=yes)
expect(stdout "strict must be true or false")
