#include <exception>

#include "probe/cli/command_line.hpp"
#include "probe/machine/child_modes.hpp"
#include "probe/report/output.hpp"
#include "probe/system/mapped_file.hpp"

int main(int argc, char** argv) {
  cudacompat::exit_if_a_mapped_file_shrinks("cudacompat: error: a file shrank while it was read\n",
                                            cudacompat::exit_bad_input);
  try {
    if (const auto status = cudacompat::run_child_mode(argc, argv)) return *status;
    return cudacompat::run_command_line(argc, argv);
  } catch (const std::exception& error) {
    cudacompat::print_error(error.what());
    return cudacompat::exit_bad_input;
  }
}
