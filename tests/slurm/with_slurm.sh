#!/usr/bin/env bash
# Usage: with_slurm.sh DRIVER_FOLDER COMMAND...
# Runs the command beside a real Slurm of one node, whose jobs alone see the scripted driver's H100.
set -euo pipefail

skip() { echo "The case is skipped: $1" && exit 1; }

for need in munged:munge slurmctld:slurmctld slurmd:slurmd srun:slurm-client ip:iproute2; do
  command -v "${need%:*}" >/dev/null && continue
  [[ ${CI:-} ]] || skip "missing package: ${need#*:}"
  echo "CI must install what the tests need: ${need#*:}" && exit 1
done

# Slurm listens on every interface, so it gets a network with none but the loopback.
if [[ ${1:-} != --inside ]]; then
  ((EUID == 0)) && unshare --net true || skip "Slurm's daemons need root and a network namespace"
  exec unshare --net "$0" --inside "$@"
fi
driver=$2
shift 2
ip link set lo up
# Slurm's name look-ups find nothing on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

folder=$(mktemp -d -t slurm-XXXXXX)
chmod 755 "$folder" # munged insists that its socket can be reached
daemons=()
stop_daemons() {
  ((${#daemons[@]} == 0)) || kill "${daemons[@]}" || true
  wait
  rm -rf "$folder"
}
trap stop_daemons EXIT

export SLURM_CONF=$folder/slurm.conf
sed "s|@FOLDER@|$folder|g; s|@HOST@|${HOSTNAME%%.*}|g" "$(dirname "$0")/slurm.conf.in" >"$SLURM_CONF"
echo "Name=gpu File=$folder/gpu0" >"$folder/gres.conf"
touch "$folder/gpu0"
printf '#!/bin/sh\necho "export LD_LIBRARY_PATH=%s"\n' "$driver" >"$folder/prolog"
head -c 64 /dev/urandom >"$folder/munge.key"
chmod 700 "$folder"/*

start() {
  "$@" >"$folder/$1.log" 2>&1 &
  daemons+=($!)
}

wait_until() {
  until "$@"; do
    ((SECONDS < 60)) || { cat "$folder"/*.log && exit 1; }
    sleep 0.1
  done
}

is_idle() { [[ $(sinfo -h -o %t 2>/dev/null) == *idle* ]]; }

start munged -F --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
  --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed"
wait_until test -e "$folder/munge.socket"
start slurmctld -D
start slurmd -D
wait_until is_idle
"$@"
