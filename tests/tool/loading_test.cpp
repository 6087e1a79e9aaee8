// --load: the driver is given each container, and its answer outranks the rules.
#include <gtest/gtest.h>

#include "tests/support/archives.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

struct Loading : testing::Test {
  void SetUp() override {
    shared_library("dist/libdemo.so", {device_code("90-real"), device_code("80;90-real")});
  }

  static Outcome load(const std::string& path, const std::string& variables = "") {
    return report("check --load " + path, scripted(variables));
  }

  static std::string fault(const std::string& kind) {
    return "SCRIPTED_FAULT_IN=cuModuleLoadData SCRIPTED_FAULT=" + kind;
  }
};

TEST_F(Loading, AgreementIsOneLine) {
  load("dist").passes().finds({}).says("the driver loaded 2 of 2 containers");
}

TEST_F(Loading, ARefusalOrACrashFailsWhatTheRulesPassed) {
  load("dist", fault("225")).diagnoses(1, "load-failed", {"225"});
  load("dist", fault("crash")).diagnoses(1, "load-failed", {"crashed"}).says("loaded 0 of 2");
}

TEST_F(Loading, AnImageThatLoadsAgainstTheRulesIsAWarning) {
  shared_library("libold.so", {device_code("80-real")});
  load("libold.so").diagnoses(1, "arch-not-covered");
  load("libold.so", "SCRIPTED_ANY_IMAGE_FITS=1").diagnoses(0, "prediction-mismatch");
}

TEST_F(Loading, TheReplySaysNothingOfOtherMachines) {
  shared_library("libold.so", {device_code("80-real")});
  load("libold.so --gpu H100", "SCRIPTED_ANY_IMAGE_FITS=1").fails();
}

TEST_F(Loading, WhatWasLeftUnloadedIsSaid) {
  const Texts words{"2 containers left unloaded"};
  load("dist", fault("hang") + " CUDACOMPAT_LOAD_TIMEOUT=1").diagnoses(0, "not-judged", words);
  load("dist", fault("2")).diagnoses(0, "not-judged", words);
  load(pack("demo.whl", "dist")).diagnoses(0, "not-judged", words);
}

TEST_F(Loading, RelocatableCodeGoesTogether) {
  cuda_library("librdc.so", "-rdc=true " + gencode("90-real"));
  load("librdc.so").passes().finds({}).says("the driver loaded");
  load("librdc.so", fault("225")).diagnoses(1, "load-failed");
  for (const char* unclear : {"200", "crash"})
    load("librdc.so", fault(unclear)).diagnoses(0, "not-judged");
  cuda_library("libgap.so", "-rdc=true " + gencode("80-real"));
  load("libgap.so", "SCRIPTED_ANY_IMAGE_FITS=1").fails();
}

TEST_F(Loading, ItNeedsAFileAndAGpu) {
  tool("check --load --archs 90").refuses("needs a built file");
  load("dist", "SCRIPTED_GPUS=none").exits(77);
}

}  // namespace
}  // namespace cudacompat::test
