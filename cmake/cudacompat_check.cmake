include_guard(GLOBAL)

#[=======================================================================[.rst:
cudacompat_check
----------------

Fails the configure, with the cause and a fix, if the project's CUDA code cannot run where it must,
and adds tests with the label ``cudacompat`` that prove it on a GPU.

.. code-block:: cmake

  cudacompat_check([TARGETS <target>...] [FILES <path>...] [EXCLUDE <glob>...]
                   [ARCHITECTURES <arch>...] [ARCH_VARIABLE <name>]
                   [GPUS <gpu>...] [DRIVER <version>] [MACHINES <file-or-folder>...]
                   [REQUIRE_GPU] [STRICT] [BITS <32|64>...] [FEATURES opengl]
                   [ALLOW_PARTIAL <glob>...] [RESULT_VARIABLE <var>])

The check runs at the end of the configure, so it sees targets that are defined later.

``TARGETS``
  Only these. Default: every target that ends up holding or needing CUDA code.

``FILES``
  Files or folders to check as well, after the build. They may use generator expressions.

``EXCLUDE``
  Targets or files to leave out.

``ARCHITECTURES``
  The list that the project intends. A target that ends up without one of them is an error.

``ARCH_VARIABLE``
  The project's own option for its list, which fixes should name.

``GPUS``, ``DRIVER``, ``MACHINES``
  Where the code must run. Default: this machine, which the GPU name ``local`` adds back.

``REQUIRE_GPU``
  Having no GPU is a failure, not a skip.

``STRICT``
  Warnings fail, and so does a run that judged nothing.

``BITS``
  The widths that must work. Default: the project's own.

``FEATURES``
  Extra probes.

``ALLOW_PARTIAL``
  Targets, objects or kernels that are picked by architecture at run time.

``RESULT_VARIABLE``
  Judge what is known now, and set the variable to ``pass``, ``fail`` or ``skip`` without stopping.

A cache variable ``CUDACOMPAT_<keyword>`` overrides each keyword but ``ARCHITECTURES``,
``ARCH_VARIABLE``, ``FEATURES`` and ``RESULT_VARIABLE``. ``CUDACOMPAT_MODE`` is ``error``, ``warn`` or
``off``. ``CUDACOMPAT_TESTS=OFF`` leaves out the probes and the tests. ``CUDACOMPAT_LAUNCHER`` is a
command prefix that reaches the GPU. A setting that is not in the cache is taken from the environment.
#]=======================================================================]
function(cudacompat_check)
  set(flags REQUIRE_GPU STRICT)
  set(values DRIVER ARCH_VARIABLE RESULT_VARIABLE)
  set(
    lists
    TARGETS
    FILES
    EXCLUDE
    ARCHITECTURES
    GPUS
    MACHINES
    BITS
    FEATURES
    ALLOW_PARTIAL
  )
  set(keywords ${lists} ${values} ${flags})
  cmake_parse_arguments(PARSE_ARGV 0 arg "${flags}" "${values}" "${lists}")
  _cudacompat_validate_arguments("${keywords}" ${ARGV})
  if(NOT complaint STREQUAL "")
    message(FATAL_ERROR " cudacompat_check: ${complaint}")
  endif()
  _cudacompat_mode(mode)
  _cudacompat_describe_check(check "${keywords}")
  set(warnings "")
  set(errors "")
  if(mode STREQUAL "off")
    set(verdict skip)
  elseif(DEFINED arg_RESULT_VARIABLE)
    _cudacompat_judge_now("${check}" "${arg_TARGETS}")
  else()
    set_property(GLOBAL APPEND_STRING PROPERTY _CUDACOMPAT_CHECKS "${check}")
    set_property(GLOBAL APPEND PROPERTY _CUDACOMPAT_NAMED_TARGETS ${arg_TARGETS})
    _cudacompat_check_before_cuda()
  endif()
  # They are shown from here, so that no call stack of ours follows them.
  if(NOT warnings STREQUAL "")
    message(WARNING "${warnings}")
  endif()
  if(NOT errors STREQUAL "")
    message(FATAL_ERROR "${errors}")
  endif()
  if(DEFINED arg_RESULT_VARIABLE)
    set(${arg_RESULT_VARIABLE} ${verdict} PARENT_SCOPE)
  endif()
endfunction()
