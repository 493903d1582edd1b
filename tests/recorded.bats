#!/usr/bin/env bats
# Evidence from a real GPU, judged here. `make test-slow` judges all of it.
# The set for CUDA 13.0 was recorded with the Sanitizer API, and the one for 12.8 without.
load helpers

@test "the recorded solutions get full marks" {
  labs=$(cudalab list --names | wc -l)
  run "$ROOT/tests/corpus/run" --recorded cuda-13.0 '*-solution'
  expect_status 0
  expect_output "| Solutions | $labs of $labs | $labs |"
  grep '^warning' <<<"$output" | sed 's/^/# /' >&3 || true
}

@test "recorded mistakes are named, with the student's line" {
  VERBOSE=1 run "$ROOT/tests/corpus/run" --recorded cuda-13.0 \
    '@(01-no-bounds-check|01-launch-unchecked|03-no-nul|03-grid-rounded-down|06-stream-*|01-cpu-beside-*)'
  expect_status 0
  expect_output '| Mistakes | 5 of 5 | 0 | 5 of 5 |'
  expect_output '| Cheats | 1 of 1 | 0 | 1 of 1 |'
  [[ $output =~ main.cu:[0-9]+:\ vecAdd\ writes.*main.c:[0-9]+:\ Your\ launch ]] || flunk "$output"
}

@test "bats by itself gives each check the verdict that it gets with the others in one process" {
  cases=(05-grid-rounded-down 16-solution 26-solution)
  tar -xJf "$ROOT/tests/recordings/cuda-13.0.tar.xz" "${cases[@]/#/./}"
  for case in "${cases[@]}"; do
    # shellcheck disable=SC2016 # The variables are the inner shell's.
    CASE=$PWD/$case in_grader grade eval 'prepare_scratch; lab=$(resolve_lab "$(basename "$CASE" | cut -c1-2)") verdicts=$SCRATCH/verdicts
      judge_lab "$lab" "$CASE" "$verdicts" >/dev/null && mv "$verdicts/checks.tsv" together.tsv && rm "$verdicts"/rows/*
      run_checks "$lab" "" "$verdicts" "$LAB_GRADER/checks.bats" && mv "$verdicts/checks.tsv" apart.tsv'
    grep -q passed together.tsv
    diff together.tsv apart.tsv
  done
}

@test "without the Sanitizer API, a race between kernels is not graded and never passed" {
  run "$ROOT/tests/corpus/run" --recorded cuda-12.8 '13-wait-before-the-record'
  expect_output 'not run 13-wait-before-the-record'
  run "$ROOT/tests/corpus/run" --recorded cuda-13.0 '13-wait-before-the-record'
  expect_output 'joined missing-wait'
}

@test "recordings are small, name their GPU, and hold no machine's paths" {
  for about in "$ROOT"/tests/recordings/*.json; do
    jq -e '.gpu and .driver and .toolkit' "$about"
    (($(stat -c %s "${about%.json}.tar.xz") < 3000000))
    # The toolkit's folder and PyTorch's cache are where they are on any machine.
    tar -xJOf "${about%.json}.tar.xz" | sed -E 's,/usr/local/cuda|/tmp/torchinductor_,,g' >all
    expect_no_match -aoE '[^A-Za-z_}.]/(tmp|work|home|root|opt|usr/local)/[^ ]{0,40}' all
  done
}

@test "a recording goes stale when what made it changes, and not with a comment, a rule or another lab" {
  mkdir course && cp -r "$ROOT"/{common,grader,solutions,labs,tests,Makefile} course && ln -s "$ROOT/.tools" course
  stale() { course/tests/corpus/run --recorded "$PWD/kept" 02-solution 2>&1 | grep -c -e '^warning.*stale' -e '^ok'; }
  mkdir kept && tar -xJf "$ROOT/tests/recordings/cuda-13.0.tar.xz" -C kept ./02-solution
  # shellcheck disable=SC2016 # The variables are the inner shell's.
  FROM=$PWD/course in_grader labs eval 'source "$COURSE/tests/recordings.sh"; source "$COURSE/tests/corpus/cases.sh"
    lay_out_cases cases 02-solution; case_digest cases/02-solution 02-layers-ldd "$(collector_digest)"' >kept/02-solution/made-from
  echo "# A comment." >>course/grader/lib/collect.sh
  echo '# A rule.' >>course/grader/bats/rules/results.jq
  echo '// Another lab.' >>course/solutions/01-runtime-baseline/main.cu
  expect_equal "$(stale)" 1
  echo '// This lab.' >>course/solutions/02-layers-ldd/driver.c
  expect_equal "$(stale)" 2
}
