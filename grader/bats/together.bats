#!/usr/bin/env bats
# Runs the tests of $CHECKS/checks.bats from one process. For each test bats would start a new bash and load
# everything again, which takes longer than most checks do. Here each gets a subshell.

# With each test as a function, on the line that it had.
as_functions() {
  awk '$1 == "@test" && match($0, /.*[^ \t][ \t]+[{]/) {
      description = substr($0, 1, RLENGTH - 1)
      sub(/^[ \t]*@test/, "", description)
      $0 = "DESCRIPTIONS+=(" description "); test_number_" tests++ "() {" substr($0, RLENGTH + 1)
    }
    { print }' "$1"
}

# shellcheck disable=SC2034 # teardown reads them.
run_test() (
  BATS_TEST_DESCRIPTION=${DESCRIPTIONS[$1]} BATS_TEST_COMPLETED=''
  set -e
  trap teardown EXIT
  setup
  "test_number_$1"
  BATS_TEST_COMPLETED=1
)

setup() { :; }
setup_file() { :; }

@test "a lab's checks" {
  # bats notes a stack trace before every command, which would double the time.
  trap - DEBUG ERR
  as_functions "$CHECKS/checks.bats" >"$VERDICTS/checks.bats"
  # shellcheck disable=SC2034 # The checks read it.
  read -r VARIANT <&5 # See judge_lab.
  (
    # shellcheck disable=SC2034 # load reads it.
    DESCRIPTIONS=() BATS_TEST_DIRNAME=$CHECKS
    # shellcheck source=/dev/null
    source "$VERDICTS/checks.bats"
    setup_file
    set +e
    for number in "${!DESCRIPTIONS[@]}"; do run_test "$number"; done
  ) >>"$VERDICTS/bats.log" 2>&1
}
