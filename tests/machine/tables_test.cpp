#include <gtest/gtest.h>

#include "matrix/tables/architectures.hpp"
#include "matrix/tables/errors.hpp"
#include "matrix/tables/host_compilers.hpp"
#include "matrix/tables/pci_ids.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

TEST(ErrorTable, HasTheNewestAndTheOldNumbers) {
  EXPECT_EQ(describe_driver_error(47), "47 (CUDA_ERROR_MULTICAST_RESOURCE_FULL)");
  EXPECT_EQ(find_error_by_name("cudaErrorInsufficientLoaderVersion")->number, 227);
  EXPECT_EQ(find_error_by_name("CUDA_ERROR_FABRIC_NOT_READY")->number, 919);
  EXPECT_EQ(find_error_by_old_number(83)->number, 802);
  EXPECT_EQ(find_error_by_old_number(84)->number, 401);
  EXPECT_TRUE(means_gpu_is_taken(101));
  EXPECT_FALSE(means_gpu_is_taken(0));
}

TEST(HostCompilerTable, Clang16CameWithCuda12Point2) {
  EXPECT_EQ(first_toolkit_accepting({HostFamily::clang, 16}), (Version{12, 2}));
}

TEST(PciIds, CoverChipsetGpusAndGb112) {
  EXPECT_EQ(capability_of_pci_device(0x0863), Capability{11});
  EXPECT_EQ(capability_of_pci_device(0x08a0), Capability{12});
  EXPECT_EQ(capability_of_pci_device(0x3200), Capability{103});
}

TEST(DriverAndGpu, TheDriverMayBeTooOldOrTooNew) {
  const Gpu v100{"Tesla V100", {70}};
  const Gpu b200{"B200", {100}};
  EXPECT_TRUE(driver_predates({parse_driver_version("565.57.01")}, b200));
  EXPECT_FALSE(driver_predates(read_driver("570"), b200));
  EXPECT_FALSE(driver_has_dropped(read_driver("581.15"), v100, Os::windows));
  EXPECT_TRUE(driver_has_dropped(read_driver("590"), v100, Os::gnu_linux));
  EXPECT_TRUE(driver_has_dropped(read_driver("700"), v100, Os::gnu_linux));
  EXPECT_FALSE(driver_predates({}, b200) || driver_has_dropped({}, v100, Os::gnu_linux));
}

}  // namespace
}  // namespace cudacompat
