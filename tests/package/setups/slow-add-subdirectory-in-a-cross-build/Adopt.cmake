add_subdirectory("$ENV{SOURCES_OF_CUDACOMPAT}" third_party/cudacompat)
