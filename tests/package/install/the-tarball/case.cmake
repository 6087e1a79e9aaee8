include("${CMAKE_CURRENT_LIST_DIR}/../UsePrefix.cmake")
pack(TGZ tarball)
file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${work}/unpacked")
file(GLOB prefix "${work}/unpacked/*")

# Debian has no static ISA-L. The release files link their own.
must(sh -c "readelf -d \"$0\" | grep -v libisal" "${prefix}/bin/cudacompat")
expect_no_mention("shared library: .lib([^cm]|[cm][^.])")
must(cat "${prefix}/share/doc/cudacompat/LICENSE")
expect_text("Apache License")
expect_prefix_works()
