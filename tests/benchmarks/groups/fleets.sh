# `check` of a list, for described GPUs and for large fleets.
# shellcheck shell=bash disable=SC2034,SC2154

# It fails on every V100, and on each H100 whose driver is older than the toolkit.
check="cudacompat check --archs '75;80' --toolkit 12.8"

heading "Lists and fleets"
for gpu in A100:0 V100:1 turing+:0; do
  statuses=${gpu#*:} time_in_turns 11 50 "$check --gpu ${gpu%:*}" true
  time_row "a list against --gpu ${gpu%:*}" "${seconds[0]}" "an empty process" "${seconds[1]}" "at most 5"
done

make_input snapshots 10000 small
make_input snapshots 100000 large
statuses=1 time_in_turns 7 1 "$check --machine "{small,large} "parse_snapshots "{small,large}
parsing="reading and parsing them on one core"
time_row "10000 snapshots" "${seconds[0]}" "$parsing" "${seconds[2]}" "under 2"
time_row "100000 snapshots" "${seconds[1]}" "$parsing" "${seconds[3]}" "under 2"
time_row "100000 snapshots" "${seconds[1]}" "10000 snapshots" "${seconds[0]}" "at most 10"
