# Builds with conda-forge's GCC against the old glibc of its sysroot, and takes no library from the
# machine that builds. scripts/release sets these variables.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RELEASE_PROCESSOR RELEASE_COMPILERS)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${RELEASE_PROCESSOR})
set(CMAKE_C_COMPILER "${RELEASE_COMPILERS}/bin/${RELEASE_PROCESSOR}-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${RELEASE_COMPILERS}/bin/${RELEASE_PROCESSOR}-conda-linux-gnu-g++")
set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections -fstack-protector-strong")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")

# conda-forge's specs put the compiler's own folder on the search path of every program. GCC's
# built-in ones do not.
set(specs "${CMAKE_BINARY_DIR}/builtin.specs")
execute_process(
  COMMAND "${CMAKE_C_COMPILER}" -dumpspecs
  OUTPUT_FILE "${specs}"
  COMMAND_ERROR_IS_FATAL ANY
)
set(CMAKE_EXE_LINKER_FLAGS_INIT "\"-specs=${specs}\" -Wl,--as-needed,--gc-sections,-z,relro,-z,now")

set(CMAKE_FIND_ROOT_PATH "${RELEASE_COMPILERS}/${RELEASE_PROCESSOR}-conda-linux-gnu/sysroot")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
