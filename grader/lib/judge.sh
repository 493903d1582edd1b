# shellcheck shell=bash
# Judges a folder of evidence. Nothing here builds or runs a student's code, so evidence that was
# recorded on a GPU is judged the same on a machine without one.

# shellcheck source=ledger.sh
source "$GRADER/lib/ledger.sh"

bats_is_recent() {
  [[ $(bats --version 2>/dev/null) =~ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 108))
}

require_bats() {
  bats_is_recent || die "the checks need bats 1.8 or newer." "Run \`cudalab setup\` to install it."
}

# A bats that runs inside another would otherwise take up the outer one's state.
fresh_bats() {
  local folder folders path=''
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do
    [[ -e $folder/bats-exec-test ]] || path+=${path:+:}$folder
  done
  env -i PATH="$path" HOME=/nonexistent LC_ALL=C.UTF-8 GRADER="$GRADER" TOOLS="$TOOLS" "$@"
}

# note_features MACHINE FOLDER: gives each feature a status, as if it were a check that has run.
# A recording may list fewer features than there are. It had these others.
note_features() {
  local feature status
  jq -r '(.features + ["gpu", "jit", "tracer", "cuobjdump", "cuda-12.4", "cuda-12.8", "driver-12.4"] | unique)[] as $feature
    | "\($feature) \(.missing[$feature] | if . then "not_graded\t\(gsub("[\n\t]"; " "))\t\($feature)" else "passed" end)"' "$1" |
    while read -r feature status; do echo "$status" >"$2/$feature"; done
}

# binaries_in EVIDENCE: what the rules need to know of the files that were inspected.
binaries_in() {
  jq -n --rawfile imports <(cat /dev/null "$1"/artifacts/*.imports) --rawfile ptx <(cat /dev/null "$1"/artifacts/*.ptx) \
    '{imports: ($imports | split("\n")), has_dynamic_shared: ($ptx | contains(".extern .shared"))}'
}

# read_answers LAB VARIANT FILE: prints the rows that the checks on answers read.
read_answers() {
  local feedback=/dev/null
  locate_lab "$1"
  [[ ! -f $LAB_SOURCES/feedback.txt ]] || feedback=$LAB_SOURCES/feedback.txt
  jq -rn -L "$GRADER/bats/rules" --rawfile text "$3" --rawfile key <(answer_key "$1" "$2") \
    --rawfile plain_key "$LAB_SOURCES/answers.txt" --rawfile feedback "$feedback" \
    'include "answers"; answer_rows($text; $key), note_rows($feedback; $plain_key; $key)'
}

# checks_folder LAB SCRATCH: prints where its checks.bats is. That loads ../../bats/, which only the course
# has, so an own lab's is a copy with that beside it.
checks_folder() {
  locate_lab "$1"
  [[ $LAB_HOME != "$COURSE" ]] || { echo "$LAB_GRADER" && return; }
  mkdir -p "$2/labs/$1" && ln -s "$GRADER/bats" "$2" && cp -rs --no-preserve=mode "$LAB_GRADER/." "$2/labs/$1"
  echo "$2/labs/$1"
}

variant_of_evidence() {
  [[ ! -f $1/variant ]] || printf '%s\n' "$(<"$1/variant")"
}

# input_of_rules EVIDENCE FOLDER: leaves the evidence with its ledgers in the folder, and prints what findings.jq reads.
input_of_rules() {
  local listing
  cat "$1/machine.json"
  binaries_in "$1" &
  listing=$!
  judged_evidence "$1" "$2"
  wait "$listing"
  cat /dev/null "$2"/runs/*.json
}

# read_evidence LAB EVIDENCE VERDICTS: writes all that the checks read but the findings, and prints the input for those.
read_evidence() {
  local reading noting
  read_answers "$1" "$(variant_of_evidence "$2")" "$2/answers.txt" >"$3/answers.tsv" &
  reading=$!
  note_features "$2/machine.json" "$3/status" &
  noting=$!
  if [[ -f $2/findings.tsv ]]; then ln -s "$2" "$3/evidence"; else input_of_rules "$2" "$3/evidence"; fi # See reuse.sh.
  wait "$reading"
  wait "$noting"
}

# prepare_verdicts LAB EVIDENCE VERDICTS [COMMAND...]: jq compiles the rules while the command fills EVIDENCE.
prepare_verdicts() {
  {
    ("${@:4}") >&2
    read_evidence "$@"
  } | jq -rn -L "$GRADER/bats/rules" -L "$GRADER/advice" --slurpfile table "$TOOLS/errors.json" \
    -f "$GRADER/bats/rules/findings.jq" >"$3/findings.tsv"
  [[ ! -f $2/findings.tsv ]] || cp "$2/findings.tsv" "$3"
}

# run_checks LAB VARIANT VERDICTS BATS_FILE: leaves checks.tsv, with a row for each check that came to a verdict.
# An instructor's checks run in turn, since one may leave a file for the next.
run_checks() {
  local side_by_side=true
  ! is_own_lab "$1" || side_by_side=false
  fresh_bats SIDE_BY_SIDE=$side_by_side TMPDIR="$3" LAB="$1" VARIANT="$2" LAB_GRADER="$LAB_GRADER" EVIDENCE="$3/evidence" VERDICTS="$3" \
    WITHHELD_KEYS="${CUDALAB_WITHHELD_KEYS:-}" CHECKS="$(checks_folder "$1" "$3/grader")" bats --tap "$4" >>"$3/bats.log" 2>&1 || true
  cat /dev/null "$3"/rows/{?,??,???} >"$3/checks.tsv"
}

# judge_lab LAB EVIDENCE VERDICTS [DIGEST [COMMAND...]]: prints the lab's result. VERDICTS is a new scratch folder.
# The command, if there is one, first fills EVIDENCE.
judge_lab() {
  local lab=$1 verdicts=$3 timed_out=false variant
  locate_lab "$lab"
  mkdir -p "$verdicts"/{status,rows}
  # bats starts meanwhile, and waits for a line with the variant.
  {
    prepare_verdicts "$lab" "$2" "$verdicts" "${@:5}"
    printf '%s\n' "$(variant_of_evidence "$2")"
  } | run_checks "$lab" '' "$verdicts" "$GRADER/bats/together.bats" 5<&0 </dev/null
  variant=$(variant_of_evidence "$2")
  [[ ! -e $2/timed-out ]] || timed_out=true
  if (($(wc -l <"$verdicts/checks.tsv") != $(lab_checks "$lab" | wc -l))); then
    cat "$verdicts/bats.log" >&2
    return 1
  fi
  jq -n --arg lab "$lab" --arg digest "${4:-}" --arg variant "$variant" --argjson timed_out "$timed_out" --rawfile checks "$verdicts/checks.tsv" \
    --rawfile findings "$verdicts/findings.tsv" --rawfile answers "$verdicts/answers.tsv" \
    --rawfile notices "$2/notices.txt" --rawfile log "$verdicts/bats.log" -f "$GRADER/lib/result.jq"
}
