// The OpenGL probe on real contexts, from Mesa's software renderer, with the scripted driver.
#include <gtest/gtest.h>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

struct OpenGl : testing::Test {
  void SetUp() override { need_no_real_gpu(); }

  static Outcome probe(const std::string& variables = "", const std::string& options = "") {
    return report("doctor --toolkit 12.4 --opengl " + options, scripted(variables));
  }

  const std::string when_registering = " SCRIPTED_FAULT_IN=cuGraphicsGLRegisterBuffer ";
};

TEST_F(OpenGl, ThroughEgl) {
  need_library("libEGL_mesa", "libegl1");
  probe().has("verdict", {"pass"}).matches("CUDA shares buffers with OpenGL on llvmpipe[^\n]*EGL");
  probe("SCRIPTED_FAULT=304" + when_registering)
      .diagnoses(1, "gl-interop", {"__EGL_VENDOR_LIBRARY_FILENAMES"})
      .matches("returned 304.*Mesa.*llvmpipe.*through EGL");
}

TEST_F(OpenGl, ThroughGlx) {
  need_library("libGLX_mesa", "libgl1");
  probe("SCRIPTED_FAULT=304" + when_registering + program("xvfb-run", "xvfb") + " -a")
      .diagnoses(1, "gl-interop", {"__GLX_VENDOR_LIBRARY_NAME=nvidia"})
      .matches("returned 304.*Mesa.*llvmpipe.*through GLX");
}

TEST_F(OpenGl, ACrashWhileRegistering) {
  need_library("libEGL_mesa", "libegl1");
  probe("SCRIPTED_FAULT=crash" + when_registering)
      .fails()
      .says("crashed in cuGraphicsGLRegisterBuffer");
}

TEST_F(OpenGl, NoContextIsNeverAPass) {
  const std::string no_vendor = "__EGL_VENDOR_LIBRARY_FILENAMES=$PWD/none.json";
  probe(no_vendor).exits(77).finds("warning", {"gl-interop"});
  probe(no_vendor, "--require-gpu").fails();
}

TEST_F(OpenGl, CudaThatDoesNotStartIsTheOneCause) {
  probe("SCRIPTED_INIT=803").finds({"driver-mismatch"});
}

}  // namespace
}  // namespace cudacompat::test
