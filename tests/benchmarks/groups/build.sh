# What the check adds to a build with 7 architectures, and what its tests take.
# shellcheck shell=bash disable=SC2034,SC2154

export CUDA_VISIBLE_DEVICES=

afresh() { echo "sh -c \"rm -rf $1 && $(configure_command "$1" program "$2")\""; }

heading "Build and CTest"
prepare=("$(afresh probes cudacompat)" "$(afresh checked cudacompat)" "$(afresh bare nothing)")
time_in_turns 3 1 "cmake --build probes --target cudacompat_probes" "cmake --build checked" \
  "cmake --build bare"
unset prepare
program="one program of one kernel"
time_row "the probes, in the first build" "${seconds[0]}" "$program" "${seconds[2]}" "at most 1"
time_row "what the whole first build grows by" "$(calculate "${seconds[1]} - ${seconds[2]}")" \
  "$program" "${seconds[2]}" "at most 1"

time_in_turns 11 1 "cmake --build checked" "cmake --build bare" \
  "ctest --test-dir checked --no-tests=error -L ^cudacompat$" "ctest --test-dir bare"
time_row "a build with nothing to do" "${seconds[0]}" "the same without the check" "${seconds[1]}"
time_row "ctest -L cudacompat, with no GPU" "${seconds[2]}" "ctest with no tests" "${seconds[3]}"

for count in 50 500; do
  try_once "$(configure_command "shared$count" shared cudacompat) -DCOUNT=$count"
  try_once "cmake --build shared$count"
done
unset CUDA_VISIBLE_DEVICES
export LD_LIBRARY_PATH=$DRIVER
time_in_turns 3 1 "ctest --test-dir shared"{500,50}" --no-tests=error -R target"
time_row "500 target tests, with a scripted driver" "${seconds[0]}" "50 of them" "${seconds[1]}"
