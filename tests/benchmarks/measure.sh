# What the groups share. Each runs in an empty folder, with the tool and the baselines on PATH.
# shellcheck shell=bash disable=SC2154

h100="--gpu H100 --driver 580.178.04"

calculate() { awk "BEGIN { printf \"%.9f\", $1 }"; }

# Runs a command once. The tool's exit status must match $statuses; any other's must be 0.
try_once() {
  local status=0 allowed=0
  [[ $1 != *"cudacompat "* ]] || allowed=${statuses:-0}
  eval "$1" >/dev/null 2>errors || status=$?
  [[ $status =~ ^[$allowed]$ ]] && return
  cat errors
  echo "Status $status from: $1" >&2
  exit 1
}

# time_in_turns ROUNDS RUNS COMMAND...
# Sets `seconds` to each command's median. They take turns, so that a change in the machine's load
# meets all alike. $prepare, if it is set, holds what to run before each, untimed.
time_in_turns() {
  local rounds=$1 runs=$2 options=() index
  shift 2
  local commands=("$@")
  for index in "${!commands[@]}"; do
    [[ -z ${prepare:-} ]] || options+=(--prepare "${prepare[index]}")
    try_once "${prepare[index]:-true}"
    try_once "${commands[index]}"
  done
  : >medians
  while ((rounds--)); do
    "$hyperfine" --shell=none --ignore-failure --style=none --runs="$runs" --export-csv=round.csv \
      "${options[@]}" "$@" 2>errors || { cat errors && exit 1; }
    awk -F, 'NR > 1 { printf "%d %.9f\n", NR - 2, $(NF - 4) }' round.csv >>medians
  done
  seconds=()
  for index in "${!commands[@]}"; do
    seconds+=("$(grep "^$index " medians | sort -k2g | awk '{ all[NR] = $2 } END { print all[int((NR + 1) / 2)] }')")
  done
}

# Sets `kibibytes` to each command's peak memory.
weigh() {
  local command
  kibibytes=()
  for command in "$@"; do
    try_once "env time -q -o peak -f %M $command"
    kibibytes+=("$(<peak)")
  done
}

heading() { printf '\n%-46s %11s   %-36s %11s %8s\n' "$1" measured baseline "" ratio; }

# row UNIT SCALE NAME VALUE BASELINE_NAME BASELINE [GOAL]
row() {
  awk -v unit="$1" -v scale="$2" -v name="$3" -v value="$4" -v other="$5" -v baseline="$6" -v goal="${7:-}" '
    function amount(x) { x *= scale; return sprintf(x < 10 ? "%.2f %s" : x < 100 ? "%.1f %s" : "%.0f %s", x, unit) }
    BEGIN {
      ratio = value / baseline
      shown = ratio <= 0 ? "noise" : ratio < 0.2 ? sprintf("1/%.0f", 1 / ratio) : sprintf("%.2f", ratio)
      printf "  %-44s %11s   %-36s %11s %8s%s\n", name, amount(value), other, amount(baseline), shown,
        goal == "" ? "" : "   goal: " goal
    }'
}
time_row() { row ms 1000 "$@"; }
memory_row() { row MiB 0.0009765625 "$@"; }

# compare NAME COMMAND BASELINE_NAME BASELINE_COMMAND [GOAL_FOR_TIME [GOAL_FOR_MEMORY]]
compare() {
  time_in_turns 5 1 "$2" "$4"
  weigh "$2" "$4"
  time_row "$1" "${seconds[0]}" "$3" "${seconds[1]}" "${5:-}"
  memory_row "  peak memory" "${kibibytes[0]}" "" "${kibibytes[1]}" "${6:-}"
}

# compare_with_a_tenth KIND COUNT ENDING WORDS [GOAL_FOR_MEMORY]: see make_input.cpp for the kinds.
compare_with_a_tenth() {
  make_input "$1" "$2" "large-$1$3"
  make_input "$1" $(($2 / 10)) "small-$1$3"
  compare "check, $2 $4" "cudacompat check large-$1$3 $h100" \
    "a tenth of them" "cudacompat check small-$1$3 $h100" "at most about 10" "${5:-}"
}

# The command that configures tests/benchmarks/project: configure_command FOLDER CONTENT CHECK
configure_command() {
  echo "cmake -G Ninja -S benchmarks/project -B $1 -DCONTENT=$2 -DCHECK=$3" \
    "'-DCMAKE_CUDA_ARCHITECTURES=75;80;86;89;90;100;120'"
}
