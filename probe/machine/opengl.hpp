#pragma once

#include "matrix/model/gl_trial.hpp"
#include "matrix/model/machine.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

// Asks in a child process with a time limit.
GlTrial try_opengl();
// Can CUDA share a buffer with OpenGL on this machine, which was found usable? Asks in a child
// process with a time limit. With no OpenGL it is a skip with a warning, unless `require_gpu`.
Report check_opengl(const Machine& machine, bool require_gpu);

}  // namespace cudacompat
