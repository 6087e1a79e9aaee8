# The machine that the following commands see, and what a case needs of the real one.

function(skip reason)
  message(FATAL_ERROR " The case is skipped: ${reason}")
endfunction()

function(skip_for_missing package)
  if(NOT "$ENV{CI}" STREQUAL "")
    message(FATAL_ERROR " CI must install what the tests need: ${package}")
  endif()
  skip("missing package: ${package}")
endfunction()

function(need_program name package)
  find_program(path "${name}" NO_CACHE)
  if(NOT path)
    skip_for_missing(${package})
  endif()
endfunction()

function(need_no_real_gpu)
  execute_process(
    COMMAND sh -c "grep -qs 0x10de /sys/bus/pci/devices/*/vendor"
    RESULT_VARIABLE absent
  )
  if(NOT absent OR EXISTS /dev/nvidia0 OR EXISTS /dev/dxg OR EXISTS /dev/nvmap)
    skip("a real GPU would add evidence of its own")
  endif()
endfunction()

# Gives the full path of something that scripts/test installs beside the toolkits.
function(find_extra path out)
  if(NOT EXISTS "${extras}/${path}")
    skip_for_missing("${path}")
  endif()
  set(${out} "${extras}/${path}" PARENT_SCOPE)
endfunction()

function(find_nvcc version out)
  find_program(on_path nvcc NO_CACHE)
  if(on_path AND NOT EXISTS "${extras}/${version}/bin/nvcc")
    execute_process(COMMAND "${on_path}" --version OUTPUT_VARIABLE banner)
    if(banner MATCHES "release ${version},")
      file(REAL_PATH "${on_path}" ${out})
      return(PROPAGATE ${out})
    endif()
  endif()
  find_extra(${version}/bin/nvcc ${out})
  return(PROPAGATE ${out})
endfunction()

macro(use_toolkit version)
  find_nvcc(${version} nvcc)
endmacro()

function(unset_environment pattern)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E environment OUTPUT_VARIABLE all)
  string(REGEX MATCHALL "\n(${pattern})=" names "\n${all}")
  list(TRANSFORM names REPLACE "[\n=]" "")
  foreach(name IN LISTS names)
    unset(ENV{${name}})
  endforeach()
endfunction()

# The user's own settings must not change a verdict.
function(clear_settings)
  unset_environment("(CUDA|NVCC_|CMAKE_|TORCH_)[A-Z_]*|DISPLAY|WAYLAND_DISPLAY")
  set(ENV{CMAKE_GENERATOR} Ninja)
endfunction()

# This is how a case starts, even on a machine that has a GPU.
function(without_gpu)
  unset_environment("SCRIPTED_[A-Z_]+|LD_LIBRARY_PATH")
  # CMake makes a variable empty only if it has a value.
  set(ENV{CUDA_VISIBLE_DEVICES} "-1")
  set(ENV{CUDA_VISIBLE_DEVICES} "")
endfunction()

# with_gpus([<name>:<capability>...] [<SETTING>=<value>...])
#
# The scripted driver in both widths, by default with one H100. Each setting is one of its variables,
# less SCRIPTED_, as in CUDA=12040. Earlier settings are dropped.
function(with_gpus)
  unset_environment("SCRIPTED_[A-Z_]+|CUDA_VISIBLE_DEVICES")
  set(ENV{LD_LIBRARY_PATH} "${driver}:${driver}/m32")
  set(gpus "")
  foreach(argument IN LISTS ARGV)
    if(argument MATCHES "^([A-Z_]+)=(.*)")
      set(ENV{SCRIPTED_${CMAKE_MATCH_1}} "${CMAKE_MATCH_2}")
    else()
      list(APPEND gpus "${argument}")
    endif()
  endforeach()
  if(gpus STREQUAL "")
    set(gpus H100:9.0)
  endif()
  set(ENV{SCRIPTED_GPUS} "${gpus}")
endfunction()
