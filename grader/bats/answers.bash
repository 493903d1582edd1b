# shellcheck shell=bash
# Assertions about answers.txt. A failure says where to look, and never gives the answer away.

# answer_row KIND KEY: sets VALUE, LINE and TEXT from that row of answers.tsv, if there is one.
answer_row() {
  local kind key
  while IFS=$'\t' read -r kind key VALUE LINE TEXT; do
    [[ $kind != "$1" || $key != "$2" ]] || return 0
  done <"$VERDICTS/answers.tsv"
  return 1
}

assert_answers_readable() {
  local kind cause message first='' problems=()
  assert_usable answers.txt
  while IFS=$'\t' read -r kind cause message; do
    [[ $kind == problem ]] || continue
    first=${first:-$cause}
    problems+=("answers.txt: $(printf %b "$message")")
  done <"$VERDICTS/answers.tsv"
  [[ -z $first ]] || fail "$first" "${problems[@]:0:8}" "Give each question one line, \`key: value\`. Start any other line with #."
}

assert_answered() {
  local key
  for key; do
    ! answer_row clash "$key" || fail repeated-key "expected one answer to '$key', found different ones on lines $LINE." "Keep the one that you believe."
    answer_row answer "$key" || fail no-answer "'$key' has no answer yet." "Write it after \`$key:\` in answers.txt."
  done
}

# answered KEY VALUE: a value of several words may look like an answer and a remark, so the whole line counts too.
answered() {
  answer_row whole "$1" || return
  local whole=$VALUE
  answer_row answer "$1"
  [[ $VALUE == "$2" || $whole == "$2" ]]
}

# `serve` keeps a lab's key from a sender who does not have it.
key_is_withheld() {
  [[ " ${WITHHELD_KEYS:-} " == *" $LAB "* ]]
}

# answered_as_key KEY: with any of the key's answers.
answered_as_key() {
  local kind key value
  ! key_is_withheld || return 1
  while IFS=$'\t' read -r kind key value; do
    if [[ $kind == key && $key == "$1" ]] && answered "$1" "$value"; then return 0; fi
  done <"$VERDICTS/answers.tsv"
  return 1
}

# assert_form KEY...: an answer that is not what the question asks for is told so, and not just wrong. It needs no key.
assert_form() {
  local key expected
  for key; do
    if ! answer_row misfit "$key"; then continue; fi
    expected=$VALUE
    answer_row answer "$key"
    answered_as_key "$key" ||
      fail wrong-answer "expected $expected for $key, found '$(printf %b "$TEXT")' (answers.txt, line $LINE)." \
        "Give one answer, first on its line. A remark may follow it, after a #."
  done
}

# assert_answer KEY EXPECTED SOURCE ADVICE: against the student's own evidence.
assert_answer() {
  local expected
  assert_answered "$1"
  [[ -z $2 ]] || ! answered "$1" "$2" || return 0
  expected=$(jq -nr --arg key "$1" --arg text "$2" 'include "spelling"; $text | canonical($key)')
  [[ -n $expected ]]
  answered "$1" "$expected" ||
    fail wrong-answer "expected $3, found '$(printf %b "$TEXT")' for $1 (answers.txt, line $LINE)." "$4"
}

# assert_choice 'WORD...' KEY...: an answer that is none of the words is told so, and not just wrong.
assert_choice() {
  local key
  for key in "${@:2}"; do
    assert_answered "$key"
    answer_row answer "$key"
    [[ " $1 " == *" $VALUE "* ]] ||
      fail wrong-answer "expected one of ${1// /, } for $key, found '$(printf %b "$TEXT")' (answers.txt, line $LINE)." "Choose one of those."
  done
}

# note_on KEY: why the answer that was given tempts, and how to test it. Right answers have such a note too.
note_on() {
  answer_row answer "$1"
  ! answer_row note "$1=$VALUE" || printf '%s: %b\n' "$1" "$VALUE"
}

# assert_concept SECTION KEY...: against the solution's answers. All must be right, and the message
# says neither which are not nor how many, so that they cannot be found one at a time.
assert_concept() {
  local section=$1 key given='' right=true notes
  shift
  assert_answered "$@"
  assert_form "$@"
  if [[ -d $GRADER/skeletons ]] || key_is_withheld; then
    # A handout has no key. The check goes on, so that what else it asserts can still fail.
    # shellcheck disable=SC2034 # teardown reads them.
    CHECK_STATUS=not_graded CHECK_CAUSE=no-key CHECK_MESSAGE='Concept questions are marked by your instructor.'
    ! key_is_withheld || CHECK_MESSAGE+=' This host marks them only for a copy of the course with the same solutions, unless it sets CUDALAB_MARK_ANSWERS=1.'
    return
  fi
  for key; do
    answer_row key "$key"
    answered_as_key "$key" || right=false
    given+="${given:+, }$key: $(printf %b "$TEXT")"
  done
  ! $right || return 0
  mapfile -t notes < <(for key; do note_on "$key"; done)
  (($# == 1)) || notes=("At least one of these is wrong. They count only together." "${notes[@]}")
  fail wrong-answer "expected something other than '$given'." "${notes[@]}" "The lesson has it, under \"$section\"."
}
