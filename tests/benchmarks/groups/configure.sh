# What the check adds to a configure, beside one try_run for each of 7 architectures.
# shellcheck shell=bash disable=SC2034,SC2154

export CUDA_VISIBLE_DEVICES=

# Sets `first` and `again` to the times of a first and a later configure, with each check in turn.
time_configures() {
  local content=$1 check commands=() removals=()
  for check in "${@:2}"; do
    commands+=("$(configure_command "$content-$check" "$content" "$check")")
    removals+=("rm -rf $content-$check")
  done
  prepare=("${removals[@]}")
  time_in_turns 5 1 "${commands[@]}"
  first=("${seconds[@]}")
  unset prepare
  time_in_turns 11 1 "${commands[@]:0:2}"
  again=("${seconds[@]}")
}

heading "Configure: what the check adds"
time_configures program nothing cudacompat try_run
try_run=$(calculate "${first[2]} - ${first[0]}")
added_first=$(calculate "${first[1]} - ${first[0]}")
added_again=$(calculate "${again[1]} - ${again[0]}")
time_row "first configure" "$added_first" "what try_run adds" "$try_run" "at most 1/15"
time_row "first configure" "$added_first" "the configure alone" "${first[0]}"
time_row "reconfigure" "$added_again" "what try_run adds" "$try_run" "at most 1/100"

time_configures tree nothing cudacompat
time_row "500 targets, first, less compiler work" \
  "$(calculate "${first[1]} - ${first[0]} - ($added_first - $added_again)")" \
  "the configure alone" "${first[0]}" "under 0.25"
time_row "500 targets, reconfigure" "$(calculate "${again[1]} - ${again[0]}")" \
  "the reconfigure alone" "${again[0]}" "under 0.25"
