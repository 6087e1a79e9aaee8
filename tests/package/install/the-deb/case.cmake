include("${CMAKE_CURRENT_LIST_DIR}/../UsePrefix.cmake")
need_program(dpkg-shlibdeps dpkg-dev)
pack(DEB package)
must(dpkg-deb -f "${package}" Depends)
expect_match("^libc6 [^,]*$")

must(dpkg-deb -x "${package}" "${work}/root")
set(prefix "${work}/root/usr")
expect_prefix_works()
