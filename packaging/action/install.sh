#!/usr/bin/env bash
# The action's first step: installs CudaCompat for the rest of the job, once.
set -euo pipefail

prefix=$RUNNER_TEMP/cudacompat
package=${INPUT_PACKAGE:-$GITHUB_ACTION_PATH}

# A later step that names no package keeps what an earlier one installed.
if [[ ! -x $prefix/bin/cudacompat || -n ${INPUT_PACKAGE:-} ]]; then
  rm -rf "$prefix"
  # The environment stays off PATH, where its Python would hide the job's own.
  python3 -m venv "$prefix.pip"
  "$prefix.pip/bin/pip" install --disable-pip-version-check --target "$prefix" -- "$package"
fi
echo "$prefix/bin" >>"$GITHUB_PATH"
"$prefix/bin/cudacompat" --version
