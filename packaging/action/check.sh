#!/usr/bin/env bash
# The action's second step: runs `cudacompat check`, and writes the log, summary and verdict.
set -euo pipefail

arguments=()
[[ -z ${INPUT_GPU:-} ]] || arguments+=(--gpu "${INPUT_GPU//$'\n'/,}")
[[ -z ${INPUT_DRIVER:-} ]] || arguments+=(--driver "$INPUT_DRIVER")
[[ -z ${INPUT_CONFIG:-} ]] || arguments+=(--config "$INPUT_CONFIG")
strict=${INPUT_STRICT:-false}
case ${strict,,} in
  true) arguments+=(--strict) ;;
  false) ;;
  *) echo "::error::strict must be true or false" && exit 2 ;;
esac

# A glob that matches nothing stays as it is, so that the tool reports it.
paths=()
shopt -s globstar
while read -r line; do
  if [[ -e $line ]]; then
    paths+=("$line")
  else
    IFS=
    # shellcheck disable=SC2206
    paths+=($line)
    unset IFS
  fi
done < <(tr -d '\r' <<<"${INPUT_PATHS:-}")
if ((${#paths[@]} == 0)) && [[ -z ${INPUT_CONFIG:-} ]]; then
  echo "::error::paths is empty: name what to check, or set install-only to true" && exit 2
fi

report=$(mktemp)
trap 'rm -f "$report" "$report.errors"' EXIT
status=0
cudacompat check --format markdown "${arguments[@]}" -- "${paths[@]}" >"$report" 2>"$report.errors" ||
  status=$?
cat "$report" "$report.errors"

# GitHub drops a summary of more than 1 MiB whole.
limit=1000000
{ cat "$report" && echo && sed 's/^/    /' "$report.errors"; } >"$report.summary"
mv "$report.summary" "$report"
head -c "$limit" "$report" >>"$GITHUB_STEP_SUMMARY"
(($(wc -c <"$report") <= limit)) || printf '\n\nThe rest is in the log.\n' >>"$GITHUB_STEP_SUMMARY"

case $status in
  0) verdict=pass ;;
  1) verdict=fail ;;
  77) verdict=skip ;;
  *) verdict=error ;;
esac
echo "verdict=$verdict" >>"$GITHUB_OUTPUT"
[[ $verdict != skip ]] || echo "::error::Nothing could be judged. On a runner with no GPU, set gpu."
exit "$status"
