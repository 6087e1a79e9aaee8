# Makes `nvcc` the script beside this file, round CUDA 13.2, so that the probes run on the scripted
# driver. The script keeps its state in `work`.
use_toolkit(13.2)
must("${nvcc}" -c "${CMAKE_CURRENT_LIST_DIR}/scripted_runtime.cpp" -o "${work}/scripted_runtime.o")
set(ENV{REAL_NVCC} "${nvcc}")
set(ENV{NVCC_SCRIPT_FOLDER} "${work}")
set(nvcc "${CMAKE_CURRENT_LIST_DIR}/nvcc")

# Gives the compiler's calls since the last time that this was asked.
function(take_compiler_calls out)
  file(TOUCH "${work}/calls")
  file(READ "${work}/calls" ${out})
  file(REMOVE "${work}/calls")
  return(PROPAGATE ${out})
endfunction()

function(need_32_bits)
  if(NOT EXISTS "${driver}/m32/libcuda.so.1")
    skip_for_missing(g++-multilib)
  endif()
endfunction()
