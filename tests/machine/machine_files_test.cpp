#include "probe/fleet/machine_files.hpp"

#include <sys/stat.h>

#include "matrix/model/input_error.hpp"
#include "tests/machine/fake_system.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class MachineFiles : public FakeSystem {
 protected:
  MachineFiles() {
    write("/nodes/a.csv", "a: H100, 9.0, 580.65.06\n");
    write("/rack/b.csv", "b: H100, 9.0, 580.65.06\n");
  }

  static std::vector<std::string> hosts_in(const fs::path& path) {
    MachineGroups groups;
    read_machine_files({path.string()}, Os::gnu_linux, groups);
    return std::move(groups).finish().at(0).hosts;
  }
};

TEST_F(MachineFiles, LinksToFoldersAreFollowedOnce) {
  fs::create_directory_symlink("../rack", at("/nodes/rack"));
  fs::create_directory_symlink("../nodes", at("/rack/back"));
  EXPECT_THAT(hosts_in(at("/nodes")), testing::ElementsAre("a", "b"));
}

TEST_F(MachineFiles, WhatCannotBeReadIsNamed) {
  const auto read = [&] { hosts_in(at("/nodes")); };
  fs::create_symlink("gone", at("/nodes/c.csv"));
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("c.csv: No such file")));
  ASSERT_EQ(mkfifo(at("/nodes/gone").c_str(), 0600), 0);
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("is a pipe")));
}

TEST_F(MachineFiles, AnEndlessStreamIsRefusedAtTheLimit) {
  EXPECT_THAT([] { hosts_in("/dev/zero"); }, ThrowsMessage<InputError>(HasSubstr("256 MiB")));
}

}  // namespace
}  // namespace cudacompat
