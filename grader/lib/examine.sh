# shellcheck shell=bash
# The verbs that run one program on the GPU several times, each to answer another question. Needs collect.sh.

RACECHECK_SIZE=300007 # racecheck is slow. This is still more than a grid of 1024 x 256 takes in one pass.

# ask_of_faults FILTER: of the run on standard input. The filter may use faults.jq.
ask_of_faults() {
  jq -r -L "$GRADER/bats/rules" "include \"faults\"; $1"
}

# query NAME FILTER: asks a question of a run's evidence, and of its ledger.
query() {
  with_ledger "$EVIDENCE/runs/$1.json" | ask_of_faults "$2"
}

# reached_a_result NAME: right or wrong.
reached_a_result() {
  [[ $(<"$RUNS/$1/status") == exit* ]] || return
  ended_well "$1" || jq -e .result.wrong "$EVIDENCE/runs/$1.json" >/dev/null
}

# run_sanitizer NAME TOOL COMMAND...: compute-sanitizer takes the tracer's place in the process.
run_sanitizer() {
  machine_has sanitizer || return 0
  run_on_gpu "$1" tool env -u CUDA_INJECTION64_PATH -u LD_PRELOAD \
    compute-sanitizer --tool "$2" --print-limit 1 --show-backtrace no "${@:3}"
}

# ask_sanitizer NAME COMMAND...: about what a trace does not show of a run that went wrong. That is the access
# behind a kernel's fault, and races in shared memory. It only adds to a message. ASKS_SANITIZER=false does without.
ask_sanitizer() {
  local tool size=${SIZE:-$ODD_SIZE}
  ${ASKS_SANITIZER:-true} && ! ended_well "$1" || return 0
  tool=$(jq -r '[.trace[].args | objects] as $all
    | if any($all[]; .kernel_error) then "memcheck"
      elif .result.wrong > 0 and any($all[]; .shared > 0 or .static_shared > 0) then "racecheck"
      else "" end' "$EVIDENCE/runs/$1.json")
  [[ $tool != racecheck ]] || ((size < RACECHECK_SIZE)) || size=$RACECHECK_SIZE
  [[ -z $tool ]] || SIZE=$size run_sanitizer "$1.sanitizer" "$tool" "${@:2}"
}

run_probe() {
  SIZE=$EVEN_SIZE CUDALAB_ALTER=1 run_on_gpu "$1.probe" probe CUDALAB_ALTER=1 \
    CUDALAB_INPUTS="$(checker --inputs "$EVEN_SIZE")" CUDALAB_FAIL="$2" "${@:3}"
}

# run_and_probe NAME FAILURES COMMAND...: the runs NAME and NAME.probe, side by side. FAILURES is the probe's
# CUDALAB_FAIL. Leaves no probe of a program that did not get as far as a result.
run_and_probe() {
  local probing
  machine_has tracer || { run_on_gpu "$1" main "${@:3}" && return; }
  run_probe "$@" &
  probing=$!
  run_on_gpu "$1" main "${@:3}"
  ask_sanitizer "$1" "${@:3}"
  wait "$probing"
  if ! reached_a_result "$1"; then
    rm "$EVIDENCE/runs/$1.probe.json"
  elif [[ $(<"$RUNS/$1.probe/status") == timeout* ]]; then # On a busy GPU, each forked copy can take half a second.
    rm -rf "${RUNS:?}/$1.probe"
    RUN_SECONDS=$((3 * RUN_SECONDS)) run_probe "$@"
  fi
}

was_probed() {
  [[ -f $EVIDENCE/runs/$1.probe.json ]]
}

# examine NAME COMMAND...: all the runs that it takes to judge one program on the GPU.
#   NAME        at an awkward size
#   NAME.probe  at a round size, with an input altered on the GPU and each call failed in a copy
#   NAME.fault  with one call really failed, where a copy did not clearly report the error
examine() {
  local name=$1 number
  shift
  run_and_probe "$name" each "$@"
  was_probed "$name" || return 0
  local SIZE=$EVEN_SIZE
  for number in $(ask_of_faults doubtful_faults <"$EVIDENCE/runs/$name.probe.json"); do
    rm -rf "${RUNS:?}/$name.fault"
    run_on_gpu "$name.fault" fault CUDALAB_FAIL="$number" "$@"
    [[ -z $(query "$name.fault" mishandled_fault) ]] || break
  done
}

# build_with_asan NAME PROGRAM: in the current folder, which is a copy of the lab. Succeeds if make does.
build_with_asan() {
  local quickly=()
  ! has_courses_makefile || quickly=(CFLAGS='-O0 -fgnu89-inline') # Without the second, an `inline` function would not link.
  confined "$RUNS/$1.sanitize" "$BUILD_SECONDS" make CC="${CC:-cc} -fsanitize=address" "${quickly[@]}" "$2"
  ended_well "$1.sanitize"
}

# run_with_asan NAME COMMAND...: leaves the run NAME.arguments, of what build_with_asan has made.
run_with_asan() {
  machine_has tracer || return 0
  SIZE=$EVEN_SIZE run_on_gpu "$1.arguments" arguments LD_PRELOAD= \
    ASAN_OPTIONS=protect_shadow_gap=0:detect_leaks=0:handle_segv=0:symbolize=0:replace_intrin=0 "${@:2}"
}

# examine_arguments NAME ./PROGRAM [ARGUMENT...]: for a C program that fills in an argument array.
# The driver cannot know where an argument's variable ends, so reading past one may work by luck. In
# a copy built with AddressSanitizer the tracer does know. Adds nothing where that does not build.
examine_arguments() (
  machine_has tracer || exit 0
  cp -a "$WORK" "$WORK.arguments" && cd "$WORK.arguments" && rm -f "$2"
  build_with_asan "$1" "${2#./}" || exit 0
  run_with_asan "$@"
)
