name: CudaCompat
description: Checks that CUDA binaries and packages will run on the GPUs and driver that you name.

inputs:
  paths:
    description: The files, folders and packages to check, one to a line. A line may be a glob.
  gpu:
    description: The GPUs on which they must run, such as "T4,A100,H100". The default is the runner's own.
  driver:
    description: The driver of those GPUs, such as "550". The default is any that will do.
  config:
    description: A TOML file with further options of `cudacompat check`.
  strict:
    description: Whether a warning fails the step.
    default: "false"
  install-only:
    description: Whether to stop after the install, as before a step that calls find_package(CudaCompat).
    default: "false"
  package:
    description: What pip installs, such as the path or URL of a wheel. The default builds this action's sources.

outputs:
  verdict:
    description: pass, fail, skip (nothing could be judged) or error (bad usage or unreadable input).
    value: ${{ steps.check.outputs.verdict }}

# Inputs reach the scripts through the environment, so that the shell never reads them as code.
runs:
  using: composite
  steps:
    - name: Install CudaCompat
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/install.sh"
      env:
        INPUT_PACKAGE: ${{ inputs.package }}
    - name: Check
      id: check
      if: inputs.install-only != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action/check.sh"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_GPU: ${{ inputs.gpu }}
        INPUT_DRIVER: ${{ inputs.driver }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_STRICT: ${{ inputs.strict }}
