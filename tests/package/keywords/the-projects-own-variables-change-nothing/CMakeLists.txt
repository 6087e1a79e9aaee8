cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX CUDA)

set(names "CUDA;out;text;links;checks;value;folder;errors;tests;mode;arg_GPUS;record;field")
foreach(name IN LISTS names)
  set(${name} junk)
endforeach()

find_package(CudaCompat REQUIRED)
cudacompat_check()
add_executable(app app.cu)
