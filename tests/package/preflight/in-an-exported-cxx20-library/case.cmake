configure(INJECTED ARCHS 90 "-DCMAKE_INSTALL_PREFIX=${work}/installed")
run("${cmake}" --build build --target install)
expect_status(0)

# Its user knows nothing of CudaCompat.
run("${cmake}" -S user -B user/build "-DCMAKE_PREFIX_PATH=${work}/installed")
expect_status(0)
run("${cmake}" --build user/build)
expect_status(0)
