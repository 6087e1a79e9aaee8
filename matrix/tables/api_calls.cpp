#include "matrix/tables/api_calls.hpp"

#include <unordered_map>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

struct CallsOfRelease {
  Version cuda;
  std::string_view names;  // each followed by a space
};

// Driver calls are dated by cudaTypedefs.h and the stub library, and runtime calls by the first
// libcudart that exports them. tests/matrix/api_calls_test.cpp compares them with real toolkits.
constexpr CallsOfRelease calls[] = {
    {{10, 0},
     "cuDestroyExternalMemory cuDestroyExternalSemaphore cuDeviceGetLuid "
     "cuExternalMemoryGetMappedBuffer cuExternalMemoryGetMappedMipmappedArray "
     "cuGraphAddChildGraphNode cuGraphAddDependencies cuGraphAddEmptyNode cuGraphAddHostNode "
     "cuGraphAddKernelNode cuGraphAddMemcpyNode cuGraphAddMemsetNode "
     "cuGraphChildGraphNodeGetGraph cuGraphClone cuGraphCreate cuGraphDestroy cuGraphDestroyNode "
     "cuGraphExecDestroy cuGraphGetEdges cuGraphGetNodes cuGraphGetRootNodes "
     "cuGraphHostNodeGetParams cuGraphHostNodeSetParams cuGraphInstantiate "
     "cuGraphKernelNodeGetParams cuGraphKernelNodeSetParams cuGraphLaunch "
     "cuGraphMemcpyNodeGetParams cuGraphMemcpyNodeSetParams cuGraphMemsetNodeGetParams "
     "cuGraphMemsetNodeSetParams cuGraphNodeFindInClone cuGraphNodeGetDependencies "
     "cuGraphNodeGetDependentNodes cuGraphNodeGetType cuGraphRemoveDependencies "
     "cuImportExternalMemory cuImportExternalSemaphore cuLaunchHostFunc "
     "cuSignalExternalSemaphoresAsync cuStreamBeginCapture cuStreamEndCapture "
     "cuStreamIsCapturing cuWaitExternalSemaphoresAsync "},
    {{10, 1},
     "cuGraphExecKernelNodeSetParams cuStreamBeginCapture_v2 cuStreamGetCaptureInfo "
     "cuThreadExchangeStreamCaptureMode "},
    {{10, 2},
     "cuDeviceGetNvSciSyncAttributes cuGraphExecHostNodeSetParams cuGraphExecMemcpyNodeSetParams "
     "cuGraphExecMemsetNodeSetParams cuGraphExecUpdate cuMemAddressFree cuMemAddressReserve "
     "cuMemCreate cuMemExportToShareableHandle cuMemGetAccess cuMemGetAllocationGranularity "
     "cuMemGetAllocationPropertiesFromHandle cuMemImportFromShareableHandle cuMemMap "
     "cuMemRelease cuMemSetAccess cuMemUnmap cuOccupancyAvailableDynamicSMemPerBlock "},
    {{11, 0},
     "cuCtxResetPersistingL2Cache cuDevicePrimaryCtxRelease_v2 cuDevicePrimaryCtxReset_v2 "
     "cuDevicePrimaryCtxSetFlags_v2 cuFuncGetModule cuGraphInstantiate_v2 "
     "cuGraphKernelNodeCopyAttributes cuGraphKernelNodeGetAttribute "
     "cuGraphKernelNodeSetAttribute cuIpcOpenMemHandle_v2 cuMemRetainAllocationHandle "
     "cuStreamCopyAttributes cuStreamGetAttribute cuStreamSetAttribute "},
    {{11, 1},
     "cuArrayGetSparseProperties cuDeviceGetTexture1DLinearMaxWidth cuEventRecordWithFlags "
     "cuGraphAddEventRecordNode cuGraphAddEventWaitNode cuGraphEventRecordNodeGetEvent "
     "cuGraphEventRecordNodeSetEvent cuGraphEventWaitNodeGetEvent cuGraphEventWaitNodeSetEvent "
     "cuGraphExecChildGraphNodeSetParams cuGraphExecEventRecordNodeSetEvent "
     "cuGraphExecEventWaitNodeSetEvent cuGraphUpload cuMemMapArrayAsync "
     "cuMipmappedArrayGetSparseProperties cudaArrayGetSparseProperties "
     "cudaDeviceGetTexture1DLinearMaxWidth cudaEventRecordWithFlags cudaGraphAddEventRecordNode "
     "cudaGraphAddEventWaitNode cudaGraphAddMemcpyNode1D cudaGraphAddMemcpyNodeFromSymbol "
     "cudaGraphAddMemcpyNodeToSymbol cudaGraphEventRecordNodeGetEvent "
     "cudaGraphEventRecordNodeSetEvent cudaGraphEventWaitNodeGetEvent "
     "cudaGraphEventWaitNodeSetEvent cudaGraphExecChildGraphNodeSetParams "
     "cudaGraphExecEventRecordNodeSetEvent cudaGraphExecEventWaitNodeSetEvent "
     "cudaGraphExecMemcpyNodeSetParams1D cudaGraphExecMemcpyNodeSetParamsFromSymbol "
     "cudaGraphExecMemcpyNodeSetParamsToSymbol cudaGraphMemcpyNodeSetParams1D "
     "cudaGraphMemcpyNodeSetParamsFromSymbol cudaGraphMemcpyNodeSetParamsToSymbol "
     "cudaGraphUpload cudaMipmappedArrayGetSparseProperties "},
    {{11, 2},
     "cuArrayGetPlane cuDeviceGetDefaultMemPool cuDeviceGetMemPool cuDeviceSetMemPool "
     "cuGraphAddExternalSemaphoresSignalNode cuGraphAddExternalSemaphoresWaitNode "
     "cuGraphExecExternalSemaphoresSignalNodeSetParams "
     "cuGraphExecExternalSemaphoresWaitNodeSetParams "
     "cuGraphExternalSemaphoresSignalNodeGetParams cuGraphExternalSemaphoresSignalNodeSetParams "
     "cuGraphExternalSemaphoresWaitNodeGetParams cuGraphExternalSemaphoresWaitNodeSetParams "
     "cuMemAllocAsync cuMemAllocFromPoolAsync cuMemFreeAsync cuMemPoolCreate cuMemPoolDestroy "
     "cuMemPoolExportPointer cuMemPoolExportToShareableHandle cuMemPoolGetAccess "
     "cuMemPoolGetAttribute cuMemPoolImportFromShareableHandle cuMemPoolImportPointer "
     "cuMemPoolSetAccess cuMemPoolSetAttribute cuMemPoolTrimTo cudaArrayGetPlane "
     "cudaDeviceGetDefaultMemPool cudaDeviceGetMemPool cudaDeviceSetMemPool cudaFreeAsync "
     "cudaGraphAddExternalSemaphoresSignalNode cudaGraphAddExternalSemaphoresWaitNode "
     "cudaGraphExecExternalSemaphoresSignalNodeSetParams "
     "cudaGraphExecExternalSemaphoresWaitNodeSetParams "
     "cudaGraphExternalSemaphoresSignalNodeGetParams "
     "cudaGraphExternalSemaphoresSignalNodeSetParams "
     "cudaGraphExternalSemaphoresWaitNodeGetParams cudaGraphExternalSemaphoresWaitNodeSetParams "
     "cudaMallocAsync cudaMallocFromPoolAsync cudaMemPoolCreate cudaMemPoolDestroy "
     "cudaMemPoolExportPointer cudaMemPoolExportToShareableHandle cudaMemPoolGetAccess "
     "cudaMemPoolGetAttribute cudaMemPoolImportFromShareableHandle cudaMemPoolImportPointer "
     "cudaMemPoolSetAccess cudaMemPoolSetAttribute cudaMemPoolTrimTo "
     "cudaSignalExternalSemaphoresAsync_v2 cudaWaitExternalSemaphoresAsync_v2 "},
    {{11, 3},
     "cuFlushGPUDirectRDMAWrites cuGetProcAddress cuGraphDebugDotPrint cuGraphReleaseUserObject "
     "cuGraphRetainUserObject cuStreamGetCaptureInfo_v2 cuStreamUpdateCaptureDependencies "
     "cuUserObjectCreate cuUserObjectRelease cuUserObjectRetain "
     "cudaDeviceFlushGPUDirectRDMAWrites cudaGetDriverEntryPoint cudaGraphDebugDotPrint "
     "cudaGraphReleaseUserObject cudaGraphRetainUserObject cudaStreamGetCaptureInfo_v2 "
     "cudaStreamUpdateCaptureDependencies cudaUserObjectCreate cudaUserObjectRelease "
     "cudaUserObjectRetain "},
    {{11, 4},
     "cuCtxCreate_v3 cuCtxGetExecAffinity cuDeviceGetExecAffinitySupport "
     "cuDeviceGetGraphMemAttribute cuDeviceGetUuid_v2 cuDeviceGraphMemTrim "
     "cuDeviceSetGraphMemAttribute cuGraphAddMemAllocNode cuGraphAddMemFreeNode "
     "cuGraphInstantiateWithFlags cuGraphMemAllocNodeGetParams cuGraphMemFreeNodeGetParams "
     "cudaDeviceGetGraphMemAttribute cudaDeviceGraphMemTrim cudaDeviceSetGraphMemAttribute "
     "cudaGraphAddMemAllocNode cudaGraphAddMemFreeNode cudaGraphInstantiateWithFlags "
     "cudaGraphMemAllocNodeGetParams cudaGraphMemFreeNodeGetParams "},
    {{11, 6},
     "cuArrayGetMemoryRequirements cuGraphNodeGetEnabled cuGraphNodeSetEnabled cuLaunchKernelEx "
     "cuMipmappedArrayGetMemoryRequirements cudaArrayGetMemoryRequirements "
     "cudaGraphNodeGetEnabled cudaGraphNodeSetEnabled cudaMipmappedArrayGetMemoryRequirements "},
    {{11, 7},
     "cuGraphAddBatchMemOpNode cuGraphBatchMemOpNodeGetParams cuGraphBatchMemOpNodeSetParams "
     "cuGraphExecBatchMemOpNodeSetParams cuMemGetHandleForAddressRange cuModuleGetLoadingMode "
     "cuOccupancyMaxActiveClusters cuOccupancyMaxPotentialClusterSize cuStreamBatchMemOp_v2 "
     "cuStreamWaitValue32_v2 cuStreamWaitValue64_v2 cuStreamWriteValue32_v2 "
     "cuStreamWriteValue64_v2 "},
    {{11, 8},
     "cudaCreateTextureObject_v2 cudaGetTextureObjectTextureDesc_v2 cudaLaunchKernelExC "
     "cudaOccupancyMaxActiveClusters cudaOccupancyMaxPotentialClusterSize "},
    {{12, 0},
     "cuCtxGetId cuGetProcAddress_v2 cuGraphAddKernelNode_v2 cuGraphExecGetFlags "
     "cuGraphExecKernelNodeSetParams_v2 cuGraphExecUpdate_v2 cuGraphInstantiateWithParams "
     "cuGraphKernelNodeGetParams_v2 cuGraphKernelNodeSetParams_v2 cuKernelGetAttribute "
     "cuKernelGetFunction cuKernelSetAttribute cuKernelSetCacheConfig cuLibraryGetGlobal "
     "cuLibraryGetKernel cuLibraryGetManaged cuLibraryGetModule cuLibraryGetUnifiedFunction "
     "cuLibraryLoadData cuLibraryLoadFromFile cuLibraryUnload cuStreamGetId "
     "cuTensorMapEncodeIm2col cuTensorMapEncodeTiled cuTensorMapReplaceAddress "
     "cudaGetDeviceProperties_v2 cudaGraphExecGetFlags cudaGraphInstantiateWithParams "
     "cudaInitDevice cudaStreamGetId "},
    {{12, 1},
     "cuCoredumpGetAttribute cuCoredumpGetAttributeGlobal cuCoredumpSetAttribute "
     "cuCoredumpSetAttributeGlobal cuCtxSetFlags cuMulticastAddDevice cuMulticastBindAddr "
     "cuMulticastBindMem cuMulticastCreate cuMulticastGetGranularity cuMulticastUnbind "
     "cudaGetKernel "},
    {{12, 2},
     "cuGraphAddNode cuGraphExecNodeSetParams cuGraphNodeSetParams cuMemAdvise_v2 "
     "cuMemPrefetchAsync_v2 cudaGraphAddNode cudaGraphExecNodeSetParams cudaGraphNodeSetParams "
     "cudaMemAdvise_v2 cudaMemPrefetchAsync_v2 "},
    {{12, 3},
     "cuFuncGetName cuGraphAddDependencies_v2 cuGraphAddNode_v2 cuGraphConditionalHandleCreate "
     "cuGraphGetEdges_v2 cuGraphNodeGetDependencies_v2 cuGraphNodeGetDependentNodes_v2 "
     "cuGraphRemoveDependencies_v2 cuKernelGetName cuStreamBeginCaptureToGraph "
     "cuStreamGetCaptureInfo_v3 cuStreamUpdateCaptureDependencies_v2 cudaFuncGetName "
     "cudaGraphAddDependencies_v2 cudaGraphAddNode_v2 cudaGraphConditionalHandleCreate "
     "cudaGraphGetEdges_v2 cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependentNodes_v2 "
     "cudaGraphRemoveDependencies_v2 cudaStreamBeginCaptureToGraph cudaStreamGetCaptureInfo_v3 "
     "cudaStreamUpdateCaptureDependencies_v2 "},
    {{12, 4},
     "cuCtxFromGreenCtx cuCtxGetDevResource cuDevResourceGenerateDesc "
     "cuDevSmResourceSplitByCount cuDeviceGetDevResource cuDeviceRegisterAsyncNotification "
     "cuDeviceUnregisterAsyncNotification cuFuncGetParamInfo cuFuncIsLoaded cuFuncLoad "
     "cuGreenCtxCreate cuGreenCtxDestroy cuGreenCtxGetDevResource cuGreenCtxRecordEvent "
     "cuGreenCtxWaitEvent cuKernelGetParamInfo cuLibraryEnumerateKernels cuLibraryGetKernelCount "
     "cuModuleEnumerateFunctions cuModuleGetFunctionCount cuStreamGetGreenCtx "
     "cudaDeviceRegisterAsyncNotification cudaDeviceUnregisterAsyncNotification "
     "cudaFuncGetParamInfo "},
    {{12, 5},
     "cuCtxCreate_v4 cuCtxRecordEvent cuCtxWaitEvent cuGreenCtxStreamCreate cuKernelGetLibrary "
     "cuStreamGetCtx_v2 cudaGetDriverEntryPointByVersion "},
    {{12, 6}, "cuMemBatchDecompressAsync "},
    {{12, 8},
     "cuCheckpointProcessCheckpoint cuCheckpointProcessGetRestoreThreadId "
     "cuCheckpointProcessGetState cuCheckpointProcessLock cuCheckpointProcessRestore "
     "cuCheckpointProcessUnlock cuEventElapsedTime_v2 cuMemcpy3DBatchAsync cuMemcpyBatchAsync "
     "cuStreamGetDevice cuTensorMapEncodeIm2colWide cudaEventElapsedTime_v2 "
     "cudaKernelSetAttributeForDevice cudaLibraryEnumerateKernels cudaLibraryGetGlobal "
     "cudaLibraryGetKernel cudaLibraryGetKernelCount cudaLibraryGetManaged "
     "cudaLibraryGetUnifiedFunction cudaLibraryLoadData cudaLibraryLoadFromFile "
     "cudaLibraryUnload cudaMemcpy3DBatchAsync cudaMemcpyBatchAsync cudaStreamGetDevice "},
    {{12, 9},
     "cuLogsCurrent cuLogsDumpToFile cuLogsDumpToMemory cuLogsRegisterCallback "
     "cuLogsUnregisterCallback "},
    {{13, 0},
     "cuCtxGetDevice_v2 cuCtxSynchronize_v2 cuDeviceGetHostAtomicCapabilities "
     "cuDeviceGetP2PAtomicCapabilities cuGreenCtxGetId cuMemDiscardAndPrefetchBatchAsync "
     "cuMemDiscardBatchAsync cuMemGetDefaultMemPool cuMemGetMemPool cuMemPrefetchBatchAsync "
     "cuMemSetMemPool cuMemcpy3DBatchAsync_v2 cuMemcpyBatchAsync_v2 "
     "cudaDeviceGetHostAtomicCapabilities cudaDeviceGetP2PAtomicCapabilities cudaLogsCurrent "
     "cudaLogsDumpToFile cudaLogsDumpToMemory cudaLogsRegisterCallback "
     "cudaLogsUnregisterCallback cudaMemDiscardAndPrefetchBatchAsync cudaMemDiscardBatchAsync "
     "cudaMemGetDefaultMemPool cudaMemGetMemPool cudaMemPrefetchBatchAsync cudaMemSetMemPool "},
    {{13, 1},
     "cuDevSmResourceSplit cuGraphExecGetId cuGraphGetId cuGraphNodeGetContainingGraph "
     "cuGraphNodeGetLocalId cuGraphNodeGetToolsId cuMulticastBindAddr_v2 cuMulticastBindMem_v2 "
     "cuStreamGetDevResource cudaDevResourceGenerateDesc cudaDevSmResourceSplit "
     "cudaDevSmResourceSplitByCount cudaDeviceGetDevResource cudaDeviceGetExecutionCtx "
     "cudaExecutionCtxDestroy cudaExecutionCtxGetDevResource cudaExecutionCtxGetDevice "
     "cudaExecutionCtxGetId cudaExecutionCtxRecordEvent cudaExecutionCtxStreamCreate "
     "cudaExecutionCtxSynchronize cudaExecutionCtxWaitEvent cudaGraphConditionalHandleCreate_v2 "
     "cudaGraphExecGetId cudaGraphGetId cudaGraphNodeGetContainingGraph cudaGraphNodeGetLocalId "
     "cudaGraphNodeGetToolsId cudaGreenCtxCreate cudaStreamGetDevResource "},
    {{13, 2},
     "cuCoredumpDeregisterCompleteCallback cuCoredumpDeregisterStartCallback "
     "cuCoredumpRegisterCompleteCallback cuCoredumpRegisterStartCallback cuFuncGetParamCount "
     "cuGraphNodeGetParams cuKernelGetParamCount cuLaunchHostFunc_v2 "
     "cuMemcpy3DWithAttributesAsync cuMemcpyWithAttributesAsync cuStreamBeginCaptureToCig "
     "cuStreamEndCaptureToCig cudaFuncGetParamCount cudaGraphNodeGetParams cudaLaunchHostFunc_v2 "
     "cudaMemcpy3DWithAttributesAsync cudaMemcpyWithAttributesAsync "},
    {{13, 3},
     "cuLogicalEndpointAddDevice cuLogicalEndpointBindAddr cuLogicalEndpointBindMem "
     "cuLogicalEndpointCreate cuLogicalEndpointDestroy cuLogicalEndpointExport "
     "cuLogicalEndpointGetLimits cuLogicalEndpointIdRelease cuLogicalEndpointIdReserve "
     "cuLogicalEndpointImport cuLogicalEndpointQuery cuLogicalEndpointUnbind "
     "cuStreamBeginRecaptureToGraph cudaStreamBeginRecaptureToGraph cudaSubgridCreate "
     "cudaSubgridWorkerGridCreate cudaSubgridWorksetCreate "},
    {{13, 4},
     "cuCheckpointOperationComplete cuDeviceGetCliqueCount cuDeviceGetCliqueInfo "
     "cuDeviceGetFabricClusterUuid cuGraphAddNode_v3 cuGraphNodeSetParams_v2 "
     "cuMemGetLocationInfo cudaMemGetLocationInfo "},
    {{13, 5}, "cuFabricCpyBatchAsync cuTensorMapSetAllocationClass "},
};

std::unordered_map<std::string_view, Version> index_calls() {
  std::unordered_map<std::string_view, Version> index;
  for (auto [cuda, names] : calls) {
    for (size_t end; (end = names.find(' ')) != names.npos; names.remove_prefix(end + 1)) {
      index.emplace(names.substr(0, end), cuda);
    }
  }
  return index;
}

bool continues_with_capital(std::string_view symbol, std::string_view prefix) {
  return strip_prefix(symbol, prefix) && !symbol.empty() && symbol[0] >= 'A' && symbol[0] <= 'Z';
}

}  // namespace

Version first_cuda_with(std::string_view symbol) {
  static const auto index = index_calls();
  auto found = index.find(symbol);
  // The forms for the per-thread default stream came with their calls.
  if (found == index.end() && (strip_suffix(symbol, "_ptsz") || strip_suffix(symbol, "_ptds"))) {
    found = index.find(symbol);
  }
  return found == index.end() ? Version{} : found->second;
}

bool is_driver_call(std::string_view symbol) { return continues_with_capital(symbol, "cu"); }

bool is_runtime_call(std::string_view symbol) { return continues_with_capital(symbol, "cuda"); }

}  // namespace cudacompat
