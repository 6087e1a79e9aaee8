configure_file("${project}/matrix.toml.in" "${project}/matrix.toml")
run("${prefix}/bin/cudacompat-matrix" matrix.toml)
expect_status(1)
