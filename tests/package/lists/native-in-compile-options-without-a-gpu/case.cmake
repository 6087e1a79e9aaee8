configure()
expect_error(arch-unsupported "compile options of app")
