# The preflight library, of the objects that the tool's build has already made from the files in
# Sources.cmake. A file that is missing from that list then fails the link here too.
function(add_preflight_library library)
  include("${PROJECT_SOURCE_DIR}/probe/preflight/Sources.cmake")
  set(sources ${CUDACOMPAT_PREFLIGHT_SOURCES})
  list(FILTER sources INCLUDE REGEX "^probe/preflight/")
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")
  list(TRANSFORM CUDACOMPAT_PREFLIGHT_SOURCES REPLACE ".*/" "")
  list(JOIN CUDACOMPAT_PREFLIGHT_SOURCES "|" names)
  foreach(part matrix binary machine system)
    list(APPEND sources "$<FILTER:$<TARGET_OBJECTS:cudacompat_${part}>,INCLUDE,/(${names})[.]o>")
  endforeach()
  add_library(${library} STATIC ${sources})
  target_include_directories(
    ${library}
    PRIVATE "${PROJECT_SOURCE_DIR}"
    PUBLIC "${PROJECT_SOURCE_DIR}/probe/preflight/include"
  )
  target_link_libraries(${library} PUBLIC ${CUDACOMPAT_PREFLIGHT_LIBRARIES})
endfunction()

# A C and a C++ application, each as if built by CUDA 12.4 for "80".
function(add_preflight_applications library)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  foreach(language c cpp)
    set(target preflight_application_${language})
    add_executable(${target} "${here}/preflight_application.${language}")
    target_link_libraries(${target} PRIVATE ${library})
    target_compile_definitions(${target} PRIVATE "CUDACOMPAT_BUILD=\"12.4/sm_80+compute_80\"")
  endforeach()
endfunction()
