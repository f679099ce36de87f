#!/usr/bin/env bash
# program_test.sh BUILD_FOLDER: uses the program from the zip as a person would.
# scripts/test-windows runs this, with Wine and a display ready.
set -Eeuo pipefail
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

scratch=$1/scratch
rm -rf "$scratch"
mkdir "$scratch"
cd "$scratch"
unzip -q "$1"/lifescope-*-windows.zip
mv lifescope-*-windows 'Моя программа'
exe=$PWD/'Моя программа/lifescope.exe'
com=${exe%exe}com

lifescope() { wine64 "$exe" "$@"; }

same() {
  if [[ $1 == "$2" ]]; then return; fi
  echo "Expected '$2', but got '$1'" >&2
  return 1
}

# exits_with STATUS COMMAND...: what it prints goes to the files out and err.
exits_with() {
  local status=0
  "${@:2}" >out 2>err || status=$?
  same "$status" "$1"
}

eventually() {
  local end=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < end))
    sleep 0.1
  done
}

shows() { grep -qsF "\"$2\"" "$1.controls"; }

# open_window NAME ARGUMENTS...: sets `process` and `window`, and gives the window the keyboard.
open_window() {
  LIFESCOPE_CONTROL_MAP=$1.controls wine64 "$exe" --json "${@:2}" >"$1.json" &
  process=$!
  eventually shows "$1" Run
  window=$(xdotool search --sync --all --onlyvisible --pid "$process" --name lifescope)
  focus "$window"
}

focus() { xdotool windowraise "$1" windowfocus --sync "$1" mousemove --window "$1" 900 20 sleep 0.3; }

it_is_a_desktop_program_that_needs_only_the_systems_dlls() {
  x86_64-w64-mingw32-objdump -p "$exe" >headers
  grep -q 'Subsystem.*Windows GUI' headers
  grep -q NvOptimusEnablement headers
  grep -q PerMonitorV2 "$exe"
  x86_64-w64-mingw32-objdump -p "$com" >>headers
  same "$(sed -n 's/.*DLL Name: \(.*\)\.dll/\L\1/p' headers | sort -u | xargs)" \
    'gdi32 kernel32 msvcrt shell32 user32 winmm'
}

it_knows_the_memory_and_where_to_keep_its_state() {
  lifescope info --json >info.json
  [[ $(jq -r .state_folder info.json) == C:*'\AppData\Local\lifescope' ]]
  local kibibytes
  kibibytes=$(awk '/^MemTotal/ { print $2 }' /proc/meminfo)
  jq -e ".memory_budget / 1024 / $kibibytes | . > 0.1 and . < 1" info.json >/dev/null
}

files_have_names_in_any_script() {
  mkdir 'Жизнь 生命'
  exits_with 0 lifescope evolve r-pentomino -g 1000 --engine cpu -o 'Жизнь 生命/é🙂.rle'
  exits_with 0 lifescope evolve 'Жизнь 生命\é🙂.rle' -g 103 --engine cpu -o 'Жизнь 生命\é🙂.rle' --json
  same "$(jq -c '[.generation, .population]' out)" '[1103,116]'
  same "$(ls -A 'Жизнь 生命')" 'é🙂.rle'
  grep -q Gen=1103 'Жизнь 生命/é🙂.rle'
  exits_with 0 lifescope render glider -o '生命.png'
  same "$(head -c 4 '生命.png' | tail -c 3)" PNG
  exits_with 2 lifescope evolve 'нет.rle' -g 1
  grep -q 'нет.rle' err
}

pipes_carry_bytes_unchanged() {
  exits_with 0 lifescope evolve --size 512 --seed 1 -g 0 --engine cpu -o soup.rle
  gzip <soup.rle | lifescope evolve - -g 0 --engine cpu -o - 2>err | cat >again.rle
  cmp soup.rle again.rle
  same "$(tr -cd '\r' <soup.rle)" ''
}

the_launcher_passes_on_arguments_streams_and_status() {
  echo '3o!' | exits_with 0 wine64 "$com" evolve - -g 1 --engine cpu -o 'a 生.rle' --json
  same "$(jq .population out)" 3
  same "$(tail -1 'a 生.rle')" "o\$o\$o!"
  exits_with 2 wine64 "$com" evolve -g 1 --no-such-option
  grep -q no-such-option err
}

the_engines_agree() {
  exits_with 0 lifescope verify --size 300 --seed 1 -g 50
  grep -q 'match in every cell' out
}

# in_terminal COMMAND: Wine makes a console of the terminal. What that shows goes to the file screen.
in_terminal() { exe=$exe com=$com timeout -k 1 60 script --quiet --return --flush -c "$1" screen; }

press_ctrl_c_when_running() {
  eventually grep -qs Running screen
  printf '\003'
}

# shellcheck disable=SC2016
a_console_shows_any_script_and_ctrl_c_stops_a_run() {
  exits_with 2 in_terminal 'wine64 "$com" evolve нет.rle -g 1' </dev/null
  grep -q 'cannot open нет.rle' screen
  # A soup of Life would settle, and the run would then skip to its end. Seeds never settles.
  press_ctrl_c_when_running |
    exits_with 130 in_terminal 'wine64 "$com" evolve --size 2048 --seed 1 --rule B2/S -g 1e12 --engine cpu'
  grep -q 'interrupted at generation' screen
}

mp4_says_that_it_needs_ffmpeg() {
  exits_with 3 lifescope render glider -g 2 -o film.mp4
  grep -q 'needs the ffmpeg program' err
  same "$(find . -name '*.mp4' -o -name '*.tmp')" ''
}

windows_obey_keys_and_only_the_first_owns_the_saved_state() {
  local state first first_window
  state=$(wine64 winepath -u "$(lifescope info --json | jq -r .state_folder)")
  rm -rf "$state"
  open_window first glider
  first=$process first_window=$window
  xdotool key n n n n n b sleep 0.5

  open_window second block
  xdotool key shift+n ctrl+q
  wait "$process"
  same "$(jq -c '[.generation, .population]' second.json)" '[10,4]'
  same "$(find "$state" -name 'earlier-*' | wc -l)" 1

  focus "$first_window"
  xdotool key ctrl+q
  wait "$first"
  same "$(jq -c '[.generation, .population]' first.json)" '[4,5]'

  open_window again
  xdotool key n ctrl+s sleep 0.5 key k e p t Return
  eventually test -s kept.rle
  xdotool key ctrl+q
  wait "$process"
  same "$(jq -c '[.generation, .population]' again.json)" '[5,5]'
  grep -q Gen=5 kept.rle
}

for check in \
  it_is_a_desktop_program_that_needs_only_the_systems_dlls \
  it_knows_the_memory_and_where_to_keep_its_state \
  files_have_names_in_any_script \
  pipes_carry_bytes_unchanged \
  the_launcher_passes_on_arguments_streams_and_status \
  the_engines_agree \
  a_console_shows_any_script_and_ctrl_c_stops_a_run \
  mp4_says_that_it_needs_ffmpeg \
  windows_obey_keys_and_only_the_first_owns_the_saved_state; do
  echo "${check//_/ }"
  "$check"
done
echo "All passed."
