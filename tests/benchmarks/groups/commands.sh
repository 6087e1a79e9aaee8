# The other commands and formats, on small and large inputs.
# shellcheck shell=bash disable=SC2034,SC2154

# beside_nothing NAME STATUS ARGUMENTS
beside_nothing() {
  statuses=$2 time_in_turns 11 3 "cudacompat $3" true
  time_row "$1" "${seconds[0]}" "an empty process" "${seconds[1]}"
}

make_input snapshots 10000 nodes
ln -s "$(dirname "$(realpath "$toolkit"/lib*/libcurand.so | head -1)")" libraries
cudacompat inspect libraries --format json >saved.json
every_gpu="check --archs '80;90' --toolkit 12.9 --gpu all"

heading "Other commands"
beside_nothing "explain 209" 0 "explain 209"
for format in text json markdown html; do
  beside_nothing "check --gpu all, as $format" 1 "$every_gpu --format $format"
done
beside_nothing "check --gpu all --driver 550" 1 "$every_gpu --driver 550"
beside_nothing "suggest for 3 GPUs" 0 "suggest --gpu T4,A100,H100"
beside_nothing "suggest for every GPU" 1 "suggest --gpu all"
beside_nothing "suggest for 10000 snapshots" 0 "suggest --machine nodes"
beside_nothing "inspect of the toolkit's libraries" 0 "inspect libraries"
beside_nothing "diff of that folder with itself" 0 "diff libraries libraries"
beside_nothing "diff of its saved output" 0 "diff saved.json saved.json"
beside_nothing "diff of cuRAND with itself" 0 "diff libraries/libcurand.so libraries/libcurand.so"
