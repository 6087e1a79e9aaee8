#include "probe/machine/interview.hpp"

#include "matrix/tables/errors.hpp"
#include "probe/machine/driver_library.hpp"

namespace cudacompat {
namespace {

// From cuda.h.
constexpr int compute_mode_attribute = 20;
constexpr int major_attribute = 75;
constexpr int minor_attribute = 76;
constexpr int mode_prohibited = 2;

std::string name_of_device(const CudaDriver& driver, int device) {
  char name[256] = {};
  const int error = driver.attempt("cuDeviceGetName", &name[0], int{sizeof name} - 1, device);
  return error == 0 && name[0] != '\0' ? name : "NVIDIA GPU";
}

ComputeMode mode_of(const CudaDriver& driver, int device, Contexts contexts) {
  int mode = 0;
  const int error = driver.attempt("cuDeviceGetAttribute", &mode, compute_mode_attribute, device);
  if (error != 0 || mode < 1 || mode > 3) return ComputeMode::shared;
  if (mode == mode_prohibited) return ComputeMode::prohibited;
  const bool is_taken = contexts == Contexts::where_exclusive &&
                        means_gpu_is_taken(CudaContext(driver, device).error());
  return is_taken ? ComputeMode::taken : ComputeMode::exclusive;
}

void record_version(const CudaDriver& driver, const Recorder& recorder) {
  int version = 0;
  if (driver.attempt("cuDriverGetVersion", &version) != 0 || version == 0) return;
  if (version < 1000 || version > 99990) {
    driver.reject(concat("gave nonsense: CUDA version number ", version));
  }
  recorder.say("cuda", version);
}

void record_gpus(const CudaDriver& driver, const Recorder& recorder, Contexts contexts) {
  const int count = driver.start();
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    const int device = driver.device(ordinal);
    record_gpu(recorder, {name_of_device(driver, device), capability_of(driver, device),
                          mode_of(driver, device, contexts)});
  }
}

}  // namespace

// Drivers before CUDA 5.0 lack the attributes.
Capability capability_of(const CudaDriver& driver, int device) {
  int major = 0;
  int minor = 0;
  const bool has_attributes =
      driver.attempt("cuDeviceGetAttribute", &major, major_attribute, device) == 0 && major != 0;
  if (!has_attributes && driver.has("cuDeviceComputeCapability")) {
    driver.require("cuDeviceComputeCapability", &major, &minor, device);
  } else {
    if (!has_attributes) driver.require("cuDeviceGetAttribute", &major, major_attribute, device);
    driver.require("cuDeviceGetAttribute", &minor, minor_attribute, device);
  }
  if (major < 1 || major > 99 || minor < 0 || minor > 9) {
    driver.reject(concat("gave nonsense: compute capability ", major, '.', minor));
  }
  return {major * 10 + minor};
}

void interview_driver(const Recorder& recorder, Contexts contexts) {
  const CudaDriver driver(recorder);
  if (!driver.loaded()) return;
  try {
    record_version(driver, recorder);
    record_gpus(driver, recorder, contexts);
  } catch (const CallFailed&) {
    return;  // the transcript has the reason
  }
}

void record_gpu(const Recorder& recorder, const SeenGpu& gpu) {
  recorder.say("gpu", gpu.name, gpu.capability.number, static_cast<int>(gpu.mode),
               gpu.mig_enabled ? 1 : 0);
}

std::vector<SeenGpu> gpus_in(const Transcript& transcript) {
  std::vector<SeenGpu> gpus;
  for (const TranscriptLine& record : transcript.records) {
    if (record.kind != "gpu") continue;
    gpus.push_back({record.text(0), Capability{record.number(1)},
                    static_cast<ComputeMode>(record.number(2)), record.number(3) != 0});
  }
  return gpus;
}

DriverAnswer answer_in(const Transcript& transcript) {
  DriverAnswer answer;
  if (const TranscriptLine* library = transcript.find("library")) {
    answer.library = library->text(0);
    answer.load_error = library->text(1);
  }
  if (const TranscriptLine* cuda = transcript.find("cuda"))
    answer.cuda = Version::from_number(cuda->number(0));
  if (const TranscriptLine* error = transcript.find("error")) {
    answer.failed_call = error->text(0);
    answer.error = error->number(1);
  }
  const TranscriptLine* nonsense = transcript.find("nonsense");
  answer.failure = nonsense != nullptr ? nonsense->text(0) : transcript.failure;
  answer.gpus = gpus_in(transcript);
  if (!answer.started()) answer.printed = transcript.printed;
  return answer;
}

}  // namespace cudacompat
