# shellcheck shell=bash
# Has the validator go through a run's trace.

# The evidence keeps a trace without its times, unless the program has threads.
# A program that leaves through _exit has no `report` line, though it has handed in a result.
# shellcheck disable=SC2016 # No variable here is the shell's.
RUN_AS_TRACE='
  select(any(.trace[]; .type == "header"))
  | [.trace[].result | numbers | select(. != 0)] as $numbers
  | {type: "run", how, code,
     errors: (reduce ($table[0].errors[] | select(IN(.number; $numbers[]))) as $error ({}; .[$error.layer]["\($error.number)"] = $error.name))},
    (.trace[] | if .type == "call" then {start: 0, "end": (if .result then 0 else null end)} + . else . end),
    (select(.result.bytes and all(.trace[]; .type != "report")) | {type: "report", pid: first(.trace[].pid | values)})'

# A program's children may make calls too. Only its own are judged.
# shellcheck disable=SC2016
ADD_LEDGER='
  first(.trace[] | select(.type == "header").pid) as $pid
  | .ledger = [$lines[] | select(.pid == $pid)]
  | .unreadable = $problem
  | .advice = [$table[0].advice[] | {id, next}]'

# An assert, an uncaught exception, or a message and abort() are ways to give up, with the status that a shell
# shows. The C library's own aborts, for memory that was written over, stay crashes.
ABORT_AS_EXIT='
  if .how == "signal" and .code == 6 and (.stderr | test("\\S"))
     and (.stderr | test("[*]{3}.*terminated|(free|alloc|chunk)\\(\\): |corrupt|malloc[.]c") | not)
  then .how = "exit" | .code = 134 else . end'

# with_ledger RUN_FILE: prints the run with its `ledger`, in `unreadable` why that is empty, if it is,
# and in `advice` the next step for each rule.
with_ledger() {
  local work validate
  if ! grep -q '"type":"header"' "$1"; then
    jq -c "$ABORT_AS_EXIT" "$1"
    return
  fi
  validate=$(reader validate) || return
  work=$SCRATCH/ledger.$BASHPID
  jq -c --slurpfile table "$TOOLS/errors.json" "$RUN_AS_TRACE" "$1" >"$work" || return
  timeout 60 "$validate" --ledger "$work" >"$work.lines" 2>"$work.problem" ||
    { echo "(status $?)" >>"$work.problem" && : >"$work.lines"; }
  jq -c --slurpfile lines "$work.lines" --rawfile problem "$work.problem" --slurpfile table "$TOOLS/errors.json" \
    "$ADD_LEDGER | $ABORT_AS_EXIT" "$1"
  rm -f "$work"{,.lines,.problem}
}

# judged_evidence EVIDENCE FOLDER: fills the folder with the same evidence, and each run's ledger.
judged_evidence() {
  local from file files=() runs traced=() job jobs=()
  from=$(realpath -- "$1") runs=("$from"/runs/*.json)
  mkdir -p "$2/runs"
  for file in "$from"/*; do [[ $file == */runs ]] || files+=("$file"); done
  ln -s "${files[@]}" "$2"
  ((${#runs[@]})) || return 0
  cp --no-preserve=mode "${runs[@]}" "$2/runs"
  mapfile -td '' traced < <(grep -lZE '"type":"header"|"how":"signal"' "${runs[@]}")
  for file in "${traced[@]}"; do
    with_ledger "$file" >"$2/runs/${file##*/}" &
    jobs+=("$!")
  done
  for job in "${jobs[@]}"; do wait "$job"; done
}
