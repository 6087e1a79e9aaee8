include("${CMAKE_CURRENT_LIST_DIR}/../UsePrefix.cmake")
need_program(dpkg-shlibdeps dpkg-dev)
pack(DEB package)
must(dpkg-deb -f "${package}" Depends)
# Debian has no static ISA-L. The release files link their own.
expect_match("^libc6 [^,]*(, libisal2 [^,]*)?$")

must(dpkg-deb -x "${package}" "${work}/root")
set(prefix "${work}/root/usr")
expect_prefix_works()
