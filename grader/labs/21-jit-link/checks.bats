#!/usr/bin/env bats
# The checks of lab 21. One that can cause another to fail comes before it. None reads a time.
# shellcheck disable=SC2016 # The backquotes are for the student to read.
load ../../bats/load

setup() {
  seed=$(<"$EVIDENCE/seed")
}

# passed CHECK: for a check that judges more once an earlier one has passed, and need not wait for it.
passed() {
  wait_for_checks "$1"
  [[ $(cut -f1 "$VERDICTS/status/$1") == passed ]]
}

# assert_linked RUN: it made a cubin from the grader's library and the grader's function.
assert_linked() {
  assert_rule "$1" linking failed_link
  assert_rule "$1-cubin" cubin not_linked
}

@test "your source files are there, and are text" {
  check files
  assert_usable
}

@test "builds" {
  check builds
  needs files nvjitlink
  assert_built build
}

@test "reports a missing driver, and exits with an error" {
  check no-driver
  needs builds
  assert_reports_no_driver stub
}

@test "links any function with any library" {
  check plain worth 2
  needs builds
  [[ $(from_run supplied-library ended_well) == true ]] ||
    conclude not_graded machine "This nvcc could not build the grader's library."$'\n'"$(from_run supplied-library 'said | quoted(3)')"
  assert_linked plain
  assert_rule plain-cubin cubin not_plain
}

@test "links for the GPU that it is asked for" {
  check target worth 1
  needs plain
  too_new='failed_link("fixed-architecture"; "No input may be for a newer GPU than the link is. Is the architecture for NVRTC made from `capability`?")'
  assert_rule plain-cubin cubin 'other_architecture(80)'
  assert_rule old linking "$too_new"
  assert_rule old-cubin cubin 'other_architecture(75)'
  [[ -f $EVIDENCE/runs/old-lto.json ]] || return 0
  assert_rule old-lto linking "$too_new"
  assert_rule old-lto-cubin cubin '(select(has_function("filter")) | other_architecture(75))'
}

@test "releases the compiler's program and the linker" {
  check cleanup worth 1
  needs plain
  assert_rule releases linking 'never_released("nvrtcDestroyProgram"; "the nvrtcProgram"), never_released("nvJitLinkDestroy"; "the linker")'
}

@test "shows the linker's log, and fails" {
  check log worth 2
  needs plain
  missing="log_missing(\"calls one that nothing defines\"; \"lost_$seed\")"
  assert_rule missing linking "$missing"
  assert_rule refused linking "log_missing(\"has instructions that do not exist\"; \"last_$seed\")"
  # Only with LTO does CUDA 12 leave it to the program to name a missing symbol.
  [[ ! -f $EVIDENCE/runs/missing-lto.json ]] || assert_rule missing-lto linking "$missing"
}

@test "with LTO, the call vanishes" {
  check lto worth 2
  needs plain
  assert_linked lto
  assert_rule lto-cubin cubin 'not_inlined("call-kept";
    "The grader'\''s library has LTO-IR. With `lto` set, is the function LTO-IR too, and is the linker asked for LTO?")'
}

@test "your library links in both ways, for old and new GPUs" {
  check portable
  needs lto
  links=(own-lto own-plain)
  ! passed target || links+=(own-old own-old-lto own-new)
  for link in "${links[@]}"; do
    assert_rule "$link" linking unfit_library
    assert_rule "$link-cubin" cubin not_a_cubin
  done
}

@test "the call vanishes from your library's kernel too" {
  check shipped worth 2
  needs portable
  kept='not_inlined("library-lacks-lto-ir";
    "It is inlined with the grader'\''s library. Does yours hold LTO-IR for sm_75 and up? Without it the linker takes the PTX, and says nothing.")'
  assert_rule own-lto-cubin cubin "$kept"
  ! passed target || assert_rule own-old-lto-cubin cubin "other_function, $kept"
}

@test "holds the user's function to its declaration" {
  check types worth 2
  needs plain
  assert_rule mistyped linking wrong_types_accepted
  [[ ! -f $EVIDENCE/runs/mistyped-lto.json ]] || assert_rule mistyped-lto linking wrong_types_accepted
  assert_rule bare linking '(select(ended_well | not) | finding("right-function-refused";
    "expected a function with the right types and no extern \"C\" to link, but \(outcome)";
    "A definition takes its linkage from an earlier declaration. Does the compiler see tap.h first?"))'
  assert_rule bare-cubin cubin not_linked
}

@test "runs a function of the grader's to the end on the GPU" {
  check runs
  needs gpu target portable
  assert_ran_to_the_end main
}

@test "every element is right" {
  check result worth 2
  needs gpu runs
  assert_right_result main
}

@test "at a second size too, the result comes from the kernel" {
  check origin worth 1
  needs tracer result
  assert_computed_on_gpu main
}

@test "answers.txt can be read" {
  check answers
  assert_answers_readable
}

@test "answer: what is left in the SASS" {
  check sass worth 1
  needs shipped cuobjdump
  for link in plain lto; do
    [[ -n $(from_run "own-$link-sass" 'include "cubin"; kernel_sass') ]] ||
      conclude not_graded '' "cuobjdump could not disassemble the cubin. It needs nvdisasm, and both must be as new as the toolkit."
  done
  look="Run \`make plain lto\`, and read \`cuobjdump -sass\` of each cubin from \`Function : filter\` to the next function."
  assert_answer plain_calls "$(from_run own-plain-sass 'include "cubin"; kernel_calls')" "the number of CALL in your plain kernel" "$look"
  assert_answer lto_calls "$(from_run own-lto-sass 'include "cubin"; kernel_calls')" "the number of CALL in your kernel with LTO" "$look"
  assert_answer lto_divides "$(from_run own-lto-sass 'include "cubin"; if divides then "yes" else "no" end')" "what your lto.cubin shows" "$look"
}

@test "answer: what the linker does with its inputs" {
  check inputs worth 2
  assert_concept "What the linker can see" mixed mistyped
}

@test "answer: which versions go together" {
  check versions worth 2
  assert_concept "Which versions must match" first_link second_link third_link import_error
}
