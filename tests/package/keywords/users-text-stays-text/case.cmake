configure(ARCHS 90)
expect_clean()
expect_summary(1 [==[H100 \]=\]\) message\(FATAL_ERROR \${x} \\ ;]==])
