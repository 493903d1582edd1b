#!/usr/bin/env bats
# The whole corpus: live where this machine can, and from the recordings where it cannot.
load ../helpers

@test "every case runs, and gets its verdict and its diagnosis" {
  run "$ROOT/tests/corpus/run"
  grep -E '^(\||warning)' <<<"$output" | sed 's/^/# /' >&3
  expect_status 0
  expect_no_match '^not run' <<<"$output"
}

@test "with CUDA 12.8 and no Sanitizer API, each does too, or its check is not graded" {
  run "$ROOT/tests/corpus/run" --recorded cuda-12.8
  grep -E '^(\||warning)' <<<"$output" | sed 's/^/# /' >&3
  expect_status 0
  # That toolkit had no cuBLAS, and lab 13's races are between kernels. Cases that the set lacks are left out.
  expect_nothing awk '/^not run.* recorded / && (/full marks/ || !/ 1[35]-/)' <<<"$output"
}
