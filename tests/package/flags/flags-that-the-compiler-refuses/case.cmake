use_toolkit(12.4)
configure(ARCHS 90)
expect_error(arch-unsupported "The compiler says" compress-mode)
