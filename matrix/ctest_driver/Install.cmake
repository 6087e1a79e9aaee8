# The script looks for its package at ../share/cudacompat/python, so a prefix can be moved.
install(PROGRAMS "${CMAKE_CURRENT_LIST_DIR}/cudacompat-matrix" DESTINATION bin)
install(
  DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/cudacompat_matrix"
  DESTINATION share/cudacompat/python
  PATTERN __pycache__ EXCLUDE
)
