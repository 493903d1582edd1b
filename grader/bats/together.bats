#!/usr/bin/env bats
# Runs the tests of $CHECKS/checks.bats from one process. For each test bats would start a new bash and load
# everything again, which takes longer than most checks do. Here each gets a subshell.
#
# With SIDE_BY_SIDE they all start at once, and each waits only for the verdicts that it reads.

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
  BATS_TEST_DESCRIPTION=${DESCRIPTIONS[$1]} BATS_TEST_NUMBER=$(($1 + 1)) BATS_TEST_COMPLETED=''
  set -e
  trap teardown EXIT
  setup
  "test_number_$1"
  BATS_TEST_COMPLETED=1
)

# shellcheck disable=SC2034,SC2004 # CHECK_ENDS is in verdict.bash.
run_side_by_side() {
  local number end ids
  mapfile -t ids < <(awk '$1 == "check" { print $2 }' "$CHECKS/checks.bats")
  for number in "${!DESCRIPTIONS[@]}"; do
    exec {end}< <(run_test "$number" 4>&1 >&2)
    CHECK_ENDS[${ids[number]}]=$end
  done
  wait_for_checks
}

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
    if $SIDE_BY_SIDE; then
      run_side_by_side
    else
      for number in "${!DESCRIPTIONS[@]}"; do run_test "$number"; done
    fi
  ) >>"$VERDICTS/bats.log" 2>&1
}
