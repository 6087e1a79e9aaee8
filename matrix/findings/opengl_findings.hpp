#pragma once

#include "matrix/model/gl_trial.hpp"
#include "matrix/model/machine.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

// For a machine on which CUDA starts. Having no OpenGL is a skip, unless `require_gpu`.
Report opengl_report(const GlTrial& trial, const Machine& machine, bool require_gpu);

}  // namespace cudacompat
