#pragma once

#include <string>

namespace cudacompat {

// What came of making an OpenGL context and registering one of its buffers with CUDA.
struct GlTrial {
  std::string api;  // GLX, EGL or WGL; empty if no context was made
  std::string why_no_context;
  std::string vendor;
  std::string renderer;
  bool registered = false;
  std::string failure;  // "cuGraphicsGLRegisterBuffer returned …", or how the process ended
};

}  // namespace cudacompat
