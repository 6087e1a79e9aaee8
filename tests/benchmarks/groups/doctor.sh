# `doctor` and preflight, beside a bare program that calls cuInit.
# shellcheck shell=bash disable=SC2034,SC2154

! command -v ninja >/dev/null || export CMAKE_GENERATOR=Ninja
try_once "cmake -S benchmarks/doctor -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_ARCHITECTURES=all-major"
try_once "cmake --build build --parallel $(nproc)"

if build/start_cuda; then
  heading "doctor and preflight, on this machine's driver"
elif [[ -e $DRIVER/libcuda.so.1 ]]; then
  export LD_LIBRARY_PATH=$DRIVER SCRIPTED_FAULT=slow
  heading "doctor and preflight, on the scripted driver"
else
  echo "CUDA does not start on this machine, and the scripted driver has not been built." >&2
  exit 1
fi
time_in_turns 21 1 build/start_cuda "cudacompat doctor" build/call_preflight
bare="loading the driver and calling cuInit"
time_row "cudacompat doctor" "${seconds[1]}" "$bare" "${seconds[0]}" "at most 1.2"
time_row "an application that calls preflight" "${seconds[2]}" "$bare" "${seconds[0]}"
