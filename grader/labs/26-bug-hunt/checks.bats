#!/usr/bin/env bats
# The checks of lab 26. No message or cause says where a bug is, or of what kind.
# shellcheck disable=SC2016 # The backquotes are the messages' own.
load ../../bats/load
load symptoms
drawn

cannot_tell() {
  conclude not_graded machine 'The runs on this machine left it open whether a bug is there. Try again, and see `cudalab doctor`.'
}

# assert_absent VERDICT CAUSE LINE...
assert_absent() {
  [[ $1 != shown ]] || fail "${@:2}"
  [[ $1 != unsure ]] || cannot_tell
  [[ $1 == absent ]]
}

# assert_fixed PLACE: the bug at that place in BUGS.
assert_fixed() {
  local symptom=${SYMPTOM_OF[${BUGS[$1]}]}
  # shellcheck disable=SC2046 # There may be none.
  needs $(features_for "$symptom")
  assert_absent "$(look_for "$symptom")" bug-remains "This bug is still there." "Take each promise in TASK.md, and try to break it."
}

# words_of KIND: as the reader of answers spells them, so that "early free" and "early_free" are early-free.
words_of() {
  tr -s '_,-' '\n' <<<"$1" | LC_ALL=C sort -u | paste -sd,
}

# assert_named PLACE: one of the four lines gives that bug's kind, and no other kind.
assert_named() {
  local key wanted given=''
  wanted=$(words_of "${BUGS[$1]}")
  for key in kind_{1..4}; do
    answer_row whole "$key" || continue
    [[ $(words_of "$VALUE") != "$wanted" ]] || return 0
    answer_row answer "$key"
    [[ $(words_of "$VALUE") != "$wanted" ]] || return 0
    given+="${given:+, }'$(printf %b "$TEXT")'"
  done
  [[ -n $given ]] || fail no-answer "answers.txt names no kind yet." "TASK.md lists the kinds."
  fail wrong-answer "expected this bug's kind in answers.txt, found only $given." \
    "Give one kind on each line, spelled as in TASK.md. Name the cause, and not what followed from it."
}

# bugs_that_have STATUS: how many.
bugs_that_have() {
  wait_for_checks bug-{a..d}
  awk -v status="$1" '$1 == status { count++ } END { print count + 0 }' "$VERDICTS"/status/bug-?
}

@test "your source files are there, and are text" {
  check files
  withhold_warnings
  assert_usable
}

@test "builds" {
  check builds
  needs files
  assert_built build
  assert_made pipeline
}

@test "on the host, it computes what your TASK.md says" {
  check task
  needs builds
  [[ $(from_run cpu 'ended_well and .result.wrong == 0') == true ]] ||
    fail other-task 'expected `./pipeline cpu` to hand in the result that TASK.md states, found that it does not.' \
      "That part had no bug. Is this the program of your own variant?"
}

@test "it still has a kernel" {
  check kernels
  needs cuobjdump task
  holds pipeline ptx '.*(STO_ENTRY|\.entry ).*' || holds pipeline imports nvrtcCompileProgram ||
    fail no-kernel "expected a kernel in pipeline, found none." "The result must come from the GPU."
}

@test "on the GPU, it still gets right what it got right" {
  check works
  needs gpu tracer task
  assert_absent "$(wrong_result main)" broken \
    "expected kernels to compute the right result at CUDALAB_N=$(from_run main .result.size), as they did in the given program." \
    "Run it at that size, and undo your changes one at a time."
}

@test "answers.txt can be read" {
  check answers
  assert_answers_readable
}

@test "bug A is fixed" {
  check bug-a worth 2
  needs task
  after kernels works
  assert_fixed 0
}

@test "bug B is fixed" {
  check bug-b worth 3
  needs gpu tracer works
  assert_fixed 1
}

@test "bug C is fixed" {
  check bug-c worth 3
  needs gpu tracer works
  assert_fixed 2
}

@test "bug D is fixed" {
  check bug-d worth 3
  needs gpu tracer works
  assert_fixed 3
}

@test "no bug remains" {
  check remain
  needs task
  left=$(bugs_that_have failed) unknown=$(bugs_that_have not_graded)
  ((unknown == 0)) || rest=", and $unknown could not be judged here"
  ((left == 0)) || fail bug-remains "Bugs that remain: $left of 4${rest:-}."
  needs bug-a bug-b bug-c bug-d
}

@test "bug A's kind is named" {
  check kind-a worth 1
  needs bug-a
  assert_named 0
}

@test "bug B's kind is named" {
  check kind-b worth 2
  needs gpu bug-b
  assert_named 1
}

@test "bug C's kind is named" {
  check kind-c worth 2
  needs gpu bug-c
  assert_named 2
}

@test "bug D's kind is named" {
  check kind-d worth 2
  needs gpu bug-d
  assert_named 3
}

@test "your fixes broke nothing else" {
  check intact worth 2
  needs gpu tracer works accesses sanitizer cuobjdump
  (($(bugs_that_have passed) > 0)) || needs bug-a
  for symptom in $(other_symptoms); do
    assert_absent "$(look_for "$symptom")" new-bug "The program now breaks promise ${PROMISE[$symptom]} of TASK.md, in a way that the given one did not." \
      "Which of your changes could do that?"
  done
  # Any of the bugs may spoil this run.
  (($(bugs_that_have passed) == 4)) || return 0
  assert_absent "$(found exit racing)" new-bug "The program fails at CUDALAB_N=$(from_run racing .result.size)." "Does each fix hold at every size?"
  [[ $(from_run racing .result.wrong) == 0 ]] ||
    fail new-bug "The result is wrong at CUDALAB_N=$(from_run racing .result.size)." "Does each fix hold at every size?"
}
