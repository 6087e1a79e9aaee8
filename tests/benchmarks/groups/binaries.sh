# The toolkit's large libraries, a folder, and $libtorch if it is given.
# shellcheck shell=bash disable=SC2034,SC2154

heading "Libraries, with their dependencies"
while read -r library; do
  name=${library##*/}
  ln -s "$library" "$name"
  listing="cuobjdump -lelf -lptx"
  (($($listing "$name" 2>/dev/null | wc -l) > 1)) || continue
  goal="at most 1/10"
  [[ $name != libcublasLt* ]] || goal="at most 1/200"
  commands=("$listing $name" "cudacompat inspect $name" "cudacompat check $name $h100")
  time_in_turns 5 1 "${commands[@]}"
  weigh "${commands[0]}" "${commands[2]}"
  time_row "inspect $name" "${seconds[1]}" "$listing" "${seconds[0]}" "$goal"
  time_row "  check" "${seconds[2]}" "" "${seconds[0]}" "$goal"
  memory_row "  peak memory of check" "${kibibytes[1]}" "" "${kibibytes[0]}"
done < <(find -L "$toolkit"/lib*/ -maxdepth 1 -name 'lib*.so*' -size +50000k -exec realpath {} + | sort -u)

heading "One library for one GPU"
if [[ $libtorch ]]; then
  # The path stays as it was given, since the library finds its dependencies from there.
  statuses=01 compare "check ${libtorch##*/}" "cudacompat check $(printf %q "$libtorch") $h100" \
    "cuobjdump -res-usage -arch sm_90" "cuobjdump -res-usage -arch sm_90 $(printf %q "$libtorch")" \
    "at most 0.5" "at most 0.2"
else
  echo "  not measured: give --libtorch FILE"
fi

heading "Many files and containers"
make_input files 50000 tree
compare "check, a folder of 50000 files" "cudacompat check tree $h100" \
  "reading their first bytes" "read_first_bytes tree" "at most 2"
compare_with_a_tenth files 100000 "" "files in a folder"
compare_with_a_tenth containers 50000 .so "containers in a library"
