# shellcheck shell=bash
# Gives each bats test one of the five states. bats itself knows only ok and not ok, and calls a skip
# ok, so its output is never scored: every check writes a row, into a file that is named after its number.

# For each earlier check that runs beside this one, a descriptor that ends when it does. See together.bats.
declare -gA CHECK_ENDS=()

# wait_for_checks [CHECK...]: for those earlier ones, or for all. Call it before reading a status or a row.
wait_for_checks() {
  local id
  (($#)) || set -- "${!CHECK_ENDS[@]}"
  for id; do
    [[ -z ${CHECK_ENDS[$id]:-} ]] || read -ru "${CHECK_ENDS[$id]}" _ || true
  done
}

# check ID [worth POINTS]: a test's first line. With no points it is a gate.
check() {
  CHECK_ID=$1 CHECK_POINTS=${3:-0}
  trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO failed: $BASH_COMMAND"' ERR
}

# conclude STATUS CAUSE MESSAGE: ends the test.
conclude() {
  CHECK_STATUS=$1 CHECK_CAUSE=$2 CHECK_MESSAGE=$3
  [[ $1 == failed ]] || skip
  exit 1
}

# failed_causes [CHECK]: prints the cause of each earlier check that has failed, or of that one.
failed_causes() {
  local number rows=()
  wait_for_checks "$@"
  for ((number = 1; number < BATS_TEST_NUMBER; number++)); do
    [[ ! -f $VERDICTS/rows/$number ]] || rows+=("$VERDICTS/rows/$number")
  done
  awk -F'\t' -v id="${1:-}" '$3 == "failed" && (id == "" || $1 == id) { print $5 }' /dev/null "${rows[@]}"
}

# fail CAUSE LINE...: what was expected and seen, then the likely cause and a next step.
fail() {
  local IFS=$'\n'
  # Behind an excused failure, the same cause is the same mistake.
  [[ -z ${EXCUSED:-} || $(failed_causes "$EXCUSED") != "$1" ]] || after "$EXCUSED"
  conclude failed "$1" "${*:2}"
}

# after CHECK...: waits if one of these earlier checks did not pass for a reason of the student's.
after() {
  local id status message
  for id; do
    wait_for_checks "$id"
    IFS=$'\t' read -r status message _ <"$VERDICTS/status/$id"
    case $status in
      failed | blocked | error) conclude blocked '' "$message" ;;
    esac
  done
}

# needs FEATURE|CHECK...: in order. What is missing makes this check not_graded. lib/machine.jq has
# the features.
needs() {
  local need status message lacks
  for need; do
    after "$need"
    IFS=$'\t' read -r status message lacks <"$VERDICTS/status/$need"
    [[ $status != passed ]] || continue
    CHECK_LACKS=$lacks
    conclude not_graded '' "$message"
  done
}

# has_feature FEATURE: for a check that needs one feature only with, or without, another.
has_feature() {
  [[ $(<"$VERDICTS/status/$1") == passed ]]
}

# A way round the exercise. SHORTCUTS may add a lab's own causes, as in 'no-tile|one-stream'.
took_a_shortcut() {
  cut -f2 "$VERDICTS/findings.tsv" | grep -qx cheat || failed_causes | grep -qxE "cpu-result${SHORTCUTS:+|$SHORTCUTS}"
}

# despite CHECK RUN: needs that check, unless the run was an honest attempt all the same. So one mistake
# costs one thing. rules/results.jq says what an attempt is.
despite() {
  wait_for_checks "$1"
  if ! grep -q "^$2"$'\t'attempt "$VERDICTS/findings.tsv" || ! grep -qE '^(failed|blocked)' "$VERDICTS/status/$1" || took_a_shortcut; then
    needs "$1"
  else
    EXCUSED=$1
  fi
}

teardown() {
  local field row='' status=${CHECK_STATUS:-} message=${CHECK_MESSAGE:-}
  if [[ -z $status && -n ${BATS_TEST_COMPLETED:-} ]]; then
    status=passed
  elif [[ -z $status ]]; then
    status=error message="The check itself broke. This is not your mistake."
  fi
  for field in "$CHECK_ID" "$BATS_TEST_DESCRIPTION" "$status" "$CHECK_POINTS" "${CHECK_CAUSE:-}" "$message" "${CHECK_LACKS:-}"; do
    field=${field//\\/\\\\} field=${field//$'\t'/\\t} field=${field//$'\n'/\\n}
    row+=$field$'\t'
  done
  printf '%s\n' "${row%$'\t'}" >"$VERDICTS/rows/$BATS_TEST_NUMBER"
  # What the checks that depend on this one will say.
  [[ $status != failed && $status != error ]] || message="waiting for ${LAB%%-*}.$CHECK_ID: $BATS_TEST_DESCRIPTION"
  printf '%s\t%s\t%s\n' "$status" "${message//[$'\n\t']/ }" "${CHECK_LACKS:-}" >"$VERDICTS/status/$CHECK_ID"
}
