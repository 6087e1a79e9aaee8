// Gives each test an empty folder, and adds the command and its output to each failure.
#include <gtest/gtest.h>

#include <iostream>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

class FolderAndTranscript : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override {
    folder_ = enter_empty_folder();
    take_transcript();
  }

  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.failed()) std::cout << take_transcript() << std::endl;
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    fs::current_path(folder_.parent_path());
    std::error_code ignored;
    if (test.result()->Failed()) {
      std::cout << "The test's files are in " << folder_ << std::endl;
    } else {
      fs::remove_all(folder_, ignored);
    }
  }

  fs::path folder_;
};

}  // namespace
}  // namespace cudacompat::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new cudacompat::test::FolderAndTranscript);
  return RUN_ALL_TESTS();
}
