# Configures on a system that has only what is in `system`. Sets `link` to the tool's link command.
set(system "${WORK}/system")
foreach(
  header
  IN
  ITEMS CLI/CLI.hpp nlohmann/json.hpp zstd.h lz4.h zlib.h
)
  file(WRITE "${system}/include/${header}" "")
endforeach()
foreach(library IN ITEMS libzstd.a liblz4.so libz.so)
  file(WRITE "${system}/lib/${library}" "")
endforeach()

function(configure)
  run(
    "${CMAKE_COMMAND}" -S "${SOURCE}" -B b -G "Unix Makefiles" "-DCMAKE_FIND_ROOT_PATH=${WORK}"
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
    "-DCMAKE_PREFIX_PATH=${system}" ${ARGN}
  )
  file(READ "${WORK}/b/probe/cli/CMakeFiles/cudacompat.dir/link.txt" link)
  return(PROPAGATE stdout stderr link)
endfunction()

# A compiler without the static libstdc++, as on RHEL.
file(
  WRITE "${WORK}/c++"
  "#!/bin/sh\ncase $* in *-static-libstdc++*) exit 1 ;; esac\nexec c++ \"$@\"\n"
)
file(CHMOD "${WORK}/c++" PERMISSIONS OWNER_READ OWNER_EXECUTE)

configure("-DCMAKE_CXX_COMPILER=${WORK}/c++")
expect(stdout "could not find libarchive.*apt-get install libarchive-dev")
expect(stderr "^$")
expect(link "libzstd.a")
expect_no(link "static-libstdc|libarchive")

configure(-DCUDACOMPAT_FETCH_LIBARCHIVE=AUTO)
expect(stderr "downloading libarchive.*CMake Warning.*apt-get install libarchive-dev")
configure(-DCUDACOMPAT_FETCH_LIBARCHIVE=ON STATUS 1)
expect(stderr "CMake Error.*could not find libarchive")

# A static libarchive that does not link, like conda-forge's, gives way to the shared one.
foreach(file IN ITEMS include/archive.h lib/libarchive.a lib/libarchive.so)
  file(WRITE "${system}/${file}" "")
endforeach()
configure(-DCUDACOMPAT_FETCH_LIBARCHIVE=OFF)
expect(link "(libarchive.so|-larchive).*(libz.so|-lz)")
