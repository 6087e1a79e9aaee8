# preflight is absent here: consumers compile it from source.
foreach(
  part
  IN
  ITEMS system machine snapshot toolkit binary place audit fleet report launch cmake
)
  add_subdirectory(${part})
  list(APPEND libraries cudacompat_${part})
endforeach()
add_subdirectory(cli)
