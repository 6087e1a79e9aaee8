include(FetchContent)
FetchContent_Declare(CudaCompat GIT_REPOSITORY "$ENV{REPOSITORY_URL}" GIT_TAG main)
FetchContent_MakeAvailable(CudaCompat)
find_package(CudaCompat REQUIRED)
