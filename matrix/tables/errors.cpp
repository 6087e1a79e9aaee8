#include "matrix/tables/errors.hpp"

#include <algorithm>
#include <iterator>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// From driver_types.h and cuda.h of CUDA 13.5, and the runtime's list from before 10.1.
constexpr CudaError errors[] = {
    {1, 11, "InvalidValue", "INVALID_VALUE"},
    {2, 2, "MemoryAllocation", "OUT_OF_MEMORY"},
    {3, 3, "InitializationError", "NOT_INITIALIZED"},
    {4, 29, "CudartUnloading", "DEINITIALIZED"},
    {5, 55, "ProfilerDisabled", "PROFILER_DISABLED"},
    {6, 56, "ProfilerNotInitialized", "PROFILER_NOT_INITIALIZED"},
    {7, 57, "ProfilerAlreadyStarted", "PROFILER_ALREADY_STARTED"},
    {8, 58, "ProfilerAlreadyStopped", "PROFILER_ALREADY_STOPPED"},
    {9, 9, "InvalidConfiguration", ""},
    {10, -1, "VersionTranslation", ""},
    {12, 12, "InvalidPitchValue", ""},
    {13, 13, "InvalidSymbol", ""},
    {16, 16, "InvalidHostPointer", ""},
    {17, 17, "InvalidDevicePointer", ""},
    {18, 18, "InvalidTexture", ""},
    {19, 19, "InvalidTextureBinding", ""},
    {20, 20, "InvalidChannelDescriptor", ""},
    {21, 21, "InvalidMemcpyDirection", ""},
    {22, 22, "AddressOfConstant", ""},
    {23, 23, "TextureFetchFailed", ""},
    {24, 24, "TextureNotBound", ""},
    {25, 25, "SynchronizationError", ""},
    {26, 26, "InvalidFilterSetting", ""},
    {27, 27, "InvalidNormSetting", ""},
    {28, 28, "MixedDeviceExecution", ""},
    {31, 31, "NotYetImplemented", ""},
    {32, 32, "MemoryValueTooLarge", ""},
    {34, -1, "StubLibrary", "STUB_LIBRARY"},
    {35, 35, "InsufficientDriver", ""},
    {36, -1, "CallRequiresNewerDriver", "CALL_REQUIRES_NEWER_DRIVER"},
    {37, 37, "InvalidSurface", ""},
    {43, 43, "DuplicateVariableName", ""},
    {44, 44, "DuplicateTextureName", ""},
    {45, 45, "DuplicateSurfaceName", ""},
    {46, 46, "DevicesUnavailable", "DEVICE_UNAVAILABLE"},
    {47, -1, "", "MULTICAST_RESOURCE_FULL"},
    {49, 49, "IncompatibleDriverContext", ""},
    {52, 1, "MissingConfiguration", ""},
    {53, 5, "PriorLaunchFailure", ""},
    {65, 65, "LaunchMaxDepthExceeded", ""},
    {66, 66, "LaunchFileScopedTex", ""},
    {67, 67, "LaunchFileScopedSurf", ""},
    {68, 68, "SyncDepthExceeded", ""},
    {69, 69, "LaunchPendingCountExceeded", ""},
    {98, 8, "InvalidDeviceFunction", ""},
    {100, 38, "NoDevice", "NO_DEVICE"},
    {101, 10, "InvalidDevice", "INVALID_DEVICE"},
    {102, -1, "DeviceNotLicensed", "DEVICE_NOT_LICENSED"},
    {103, -1, "SoftwareValidityNotEstablished", ""},
    {127, 127, "StartupFailure", ""},
    {200, 47, "InvalidKernelImage", "INVALID_IMAGE"},
    {201, -1, "DeviceUninitialized", "INVALID_CONTEXT"},
    {202, -1, "", "CONTEXT_ALREADY_CURRENT"},
    {205, 14, "MapBufferObjectFailed", "MAP_FAILED"},
    {206, 15, "UnmapBufferObjectFailed", "UNMAP_FAILED"},
    {207, -1, "ArrayIsMapped", "ARRAY_IS_MAPPED"},
    {208, -1, "AlreadyMapped", "ALREADY_MAPPED"},
    {209, 48, "NoKernelImageForDevice", "NO_BINARY_FOR_GPU"},
    {210, -1, "AlreadyAcquired", "ALREADY_ACQUIRED"},
    {211, -1, "NotMapped", "NOT_MAPPED"},
    {212, -1, "NotMappedAsArray", "NOT_MAPPED_AS_ARRAY"},
    {213, -1, "NotMappedAsPointer", "NOT_MAPPED_AS_POINTER"},
    {214, 39, "ECCUncorrectable", "ECC_UNCORRECTABLE"},
    {215, 42, "UnsupportedLimit", "UNSUPPORTED_LIMIT"},
    {216, 54, "DeviceAlreadyInUse", "CONTEXT_ALREADY_IN_USE"},
    {217, 64, "PeerAccessUnsupported", "PEER_ACCESS_UNSUPPORTED"},
    {218, 78, "InvalidPtx", "INVALID_PTX"},
    {219, 79, "InvalidGraphicsContext", "INVALID_GRAPHICS_CONTEXT"},
    {220, 80, "NvlinkUncorrectable", "NVLINK_UNCORRECTABLE"},
    {221, 81, "JitCompilerNotFound", "JIT_COMPILER_NOT_FOUND"},
    {222, -1, "UnsupportedPtxVersion", "UNSUPPORTED_PTX_VERSION"},
    {223, -1, "JitCompilationDisabled", "JIT_COMPILATION_DISABLED"},
    {224, -1, "UnsupportedExecAffinity", "UNSUPPORTED_EXEC_AFFINITY"},
    {225, -1, "UnsupportedDevSideSync", "UNSUPPORTED_DEVSIDE_SYNC"},
    {226, -1, "Contained", "CONTAINED"},
    {227, -1, "InsufficientLoaderVersion", "INSUFFICIENT_LOADER_VERSION"},
    {300, -1, "InvalidSource", "INVALID_SOURCE"},
    {301, -1, "FileNotFound", "FILE_NOT_FOUND"},
    {302, 40, "SharedObjectSymbolNotFound", "SHARED_OBJECT_SYMBOL_NOT_FOUND"},
    {303, 41, "SharedObjectInitFailed", "SHARED_OBJECT_INIT_FAILED"},
    {304, 63, "OperatingSystem", "OPERATING_SYSTEM"},
    {400, 33, "InvalidResourceHandle", "INVALID_HANDLE"},
    {401, 84, "IllegalState", "ILLEGAL_STATE"},
    {402, -1, "LossyQuery", "LOSSY_QUERY"},
    {500, -1, "SymbolNotFound", "NOT_FOUND"},
    {600, 34, "NotReady", "NOT_READY"},
    {700, 77, "IllegalAddress", "ILLEGAL_ADDRESS"},
    {701, 7, "LaunchOutOfResources", "LAUNCH_OUT_OF_RESOURCES"},
    {702, 6, "LaunchTimeout", "LAUNCH_TIMEOUT"},
    {703, -1, "LaunchIncompatibleTexturing", "LAUNCH_INCOMPATIBLE_TEXTURING"},
    {704, 50, "PeerAccessAlreadyEnabled", "PEER_ACCESS_ALREADY_ENABLED"},
    {705, 51, "PeerAccessNotEnabled", "PEER_ACCESS_NOT_ENABLED"},
    {708, 36, "SetOnActiveProcess", "PRIMARY_CONTEXT_ACTIVE"},
    {709, -1, "ContextIsDestroyed", "CONTEXT_IS_DESTROYED"},
    {710, 59, "Assert", "ASSERT"},
    {711, 60, "TooManyPeers", "TOO_MANY_PEERS"},
    {712, 61, "HostMemoryAlreadyRegistered", "HOST_MEMORY_ALREADY_REGISTERED"},
    {713, 62, "HostMemoryNotRegistered", "HOST_MEMORY_NOT_REGISTERED"},
    {714, 72, "HardwareStackError", "HARDWARE_STACK_ERROR"},
    {715, 73, "IllegalInstruction", "ILLEGAL_INSTRUCTION"},
    {716, 74, "MisalignedAddress", "MISALIGNED_ADDRESS"},
    {717, 75, "InvalidAddressSpace", "INVALID_ADDRESS_SPACE"},
    {718, 76, "InvalidPc", "INVALID_PC"},
    {719, 4, "LaunchFailure", "LAUNCH_FAILED"},
    {720, 82, "CooperativeLaunchTooLarge", "COOPERATIVE_LAUNCH_TOO_LARGE"},
    {721, -1, "TensorMemoryLeak", "TENSOR_MEMORY_LEAK"},
    {800, 70, "NotPermitted", "NOT_PERMITTED"},
    {801, 71, "NotSupported", "NOT_SUPPORTED"},
    {802, 83, "SystemNotReady", "SYSTEM_NOT_READY"},
    {803, -1, "SystemDriverMismatch", "SYSTEM_DRIVER_MISMATCH"},
    {804, -1, "CompatNotSupportedOnDevice", "COMPAT_NOT_SUPPORTED_ON_DEVICE"},
    {805, -1, "MpsConnectionFailed", "MPS_CONNECTION_FAILED"},
    {806, -1, "MpsRpcFailure", "MPS_RPC_FAILURE"},
    {807, -1, "MpsServerNotReady", "MPS_SERVER_NOT_READY"},
    {808, -1, "MpsMaxClientsReached", "MPS_MAX_CLIENTS_REACHED"},
    {809, -1, "MpsMaxConnectionsReached", "MPS_MAX_CONNECTIONS_REACHED"},
    {810, -1, "MpsClientTerminated", "MPS_CLIENT_TERMINATED"},
    {811, -1, "CdpNotSupported", "CDP_NOT_SUPPORTED"},
    {812, -1, "CdpVersionMismatch", "CDP_VERSION_MISMATCH"},
    {900, -1, "StreamCaptureUnsupported", "STREAM_CAPTURE_UNSUPPORTED"},
    {901, -1, "StreamCaptureInvalidated", "STREAM_CAPTURE_INVALIDATED"},
    {902, -1, "StreamCaptureMerge", "STREAM_CAPTURE_MERGE"},
    {903, -1, "StreamCaptureUnmatched", "STREAM_CAPTURE_UNMATCHED"},
    {904, -1, "StreamCaptureUnjoined", "STREAM_CAPTURE_UNJOINED"},
    {905, -1, "StreamCaptureIsolation", "STREAM_CAPTURE_ISOLATION"},
    {906, -1, "StreamCaptureImplicit", "STREAM_CAPTURE_IMPLICIT"},
    {907, -1, "CapturedEvent", "CAPTURED_EVENT"},
    {908, -1, "StreamCaptureWrongThread", "STREAM_CAPTURE_WRONG_THREAD"},
    {909, -1, "Timeout", "TIMEOUT"},
    {910, -1, "GraphExecUpdateFailure", "GRAPH_EXEC_UPDATE_FAILURE"},
    {911, -1, "ExternalDevice", "EXTERNAL_DEVICE"},
    {912, -1, "InvalidClusterSize", "INVALID_CLUSTER_SIZE"},
    {913, -1, "FunctionNotLoaded", "FUNCTION_NOT_LOADED"},
    {914, -1, "InvalidResourceType", "INVALID_RESOURCE_TYPE"},
    {915, -1, "InvalidResourceConfiguration", "INVALID_RESOURCE_CONFIGURATION"},
    {916, -1, "", "KEY_ROTATION"},
    {917, -1, "StreamDetached", "STREAM_DETACHED"},
    {918, -1, "GraphRecaptureFailure", "GRAPH_RECAPTURE_FAILURE"},
    {919, -1, "FabricNotReady", "FABRIC_NOT_READY"},
    {999, 30, "Unknown", "UNKNOWN"},
};

template <typename Test>
const CudaError* first_error(Test test) {
  const CudaError* found = std::find_if(std::begin(errors), std::end(errors), test);
  return found == std::end(errors) ? nullptr : found;
}

std::string bare_name(std::string_view name) {
  const std::string letters = replace_all(lowercase(name), "_", "");
  std::string_view bare = letters;
  strip_prefix(bare, "cudaerror");
  return std::string(bare);
}

}  // namespace

const CudaError* find_error(int number) {
  return first_error([&](const CudaError& error) { return error.number == number; });
}

const CudaError* find_error_by_old_number(int old_number) {
  return first_error([&](const CudaError& error) { return error.old_number == old_number; });
}

const CudaError* find_error_by_name(std::string_view name) {
  const std::string bare = bare_name(name);
  if (bare.empty()) return nullptr;
  return first_error([&](const CudaError& error) {
    return bare_name(error.runtime_suffix) == bare || bare_name(error.driver_suffix) == bare;
  });
}

bool means_gpu_is_taken(int context_error) {
  return context_error == cuda_error::device_unavailable ||
         context_error == cuda_error::invalid_device;
}

std::vector<std::string> names_of(const CudaError& error) {
  std::vector<std::string> names;
  if (!error.runtime_suffix.empty()) names.push_back(concat("cudaError", error.runtime_suffix));
  if (!error.driver_suffix.empty()) names.push_back(concat("CUDA_ERROR_", error.driver_suffix));
  return names;
}

std::vector<std::string> all_error_names() {
  std::vector<std::string> names;
  for (const CudaError& error : errors) {
    for (std::string& name : names_of(error)) names.push_back(std::move(name));
  }
  return names;
}

std::string describe_driver_error(int number) {
  const CudaError* error = find_error(number);
  return error != nullptr ? concat(number, " (", names_of(*error).back(), ')') : concat(number);
}

}  // namespace cudacompat
