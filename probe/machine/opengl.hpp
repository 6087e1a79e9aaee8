#pragma once

#include "matrix/model/gl_trial.hpp"

namespace cudacompat {

// Can CUDA share a buffer with OpenGL on this machine? Asks in a child process with a time limit.
GlTrial try_opengl();

}  // namespace cudacompat
