#!/usr/bin/env bats
# What the grader leaves out or does side by side, for speed, must change no verdict.
# shellcheck disable=SC2016 # The variables in single quotes are the inner shell's.
load helpers

setup() {
  enter_test_folder
}

# as_checks: reads "ID BODY" lines, and prints a checks.bats.
as_checks() {
  local id body
  echo 'load "$GRADER/bats/load"'
  while read -r id body; do printf '%s "%s" {\n  check %s worth 1\n  %s\n}\n' @test "$id" "$id" "$body"; done
}

# verdicts LAB: of ./checks/checks.bats, run as that lab's are.
verdicts() {
  mkdir -p verdicts/{status,rows}
  TOOLS='' in_grader grade eval 'checks_folder() { echo "$PWD/checks"; }; locate_lab '"$1"'
    run_checks '"$1"' "" "$PWD/verdicts" "$GRADER/bats/together.bats" 5<<<""'
  cut -f1,3 verdicts/checks.tsv | xargs
}

@test "a check waits for the verdicts that it reads and no others, and sees none of a later check" {
  mkdir checks
  as_checks >checks/checks.bats <<'END'
slow for _ in {1..100}; do [[ ! -e $VERDICTS/status/late ]] || fail first "It ended after a later one."; sleep 0.05; done
waits needs slow
excused touch "$VERDICTS/findings.tsv" && despite slow main
looks [[ $(failed_causes) == first ]]
late fail last "It waited for nothing."
END
  expect_prints 'slow failed waits blocked excused blocked looks passed late failed' verdicts 01-runtime-baseline
}

@test "a lab that reads a verdict for itself waits for it first" {
  mapfile -t readers < <(grep -lE 'VERDICTS"?/(status|rows)' "$ROOT"/grader/labs/*/*.ba*)
  ((${#readers[@]}))
  for file in "${readers[@]}"; do
    expect_equal "$(grep -B1 -E 'VERDICTS"?/(status|rows)' "$file" | grep -c wait_for_checks)" "$(grep -cE 'VERDICTS"?/(status|rows)' "$file")"
  done
}

@test "an instructor's checks run in turn, and only a Makefile of the course's is built in parallel" {
  cudalab new-lab stencil --dir own >/dev/null
  export CUDALAB_LABS=$PWD/own
  mkdir checks
  as_checks >checks/checks.bats <<'END'
writes sleep 0.3 && touch "$VERDICTS/note"
reads [[ -f $VERDICTS/note ]]
END
  expect_prints 'writes passed reads passed' verdicts 50-stencil
  expect_prints 06-primary-context in_grader grade eval 'for lab in 03-driver-launch 06-primary-context 50-stencil; do
    WORK=/$lab; load_lab $lab; ! has_courses_makefile || echo $lab; done'
}

@test "labs that are graded in any order are reported in their own" {
  expect_prints '01 02 03 04 05 06 07 08' in_grader grade eval 'make_scratch; SEED=1 CUDALAB_ORDER=any; echo {} >"$SCRATCH/machine.json"
    grade_lab() { mkdir "$3" && echo "{\"lab\": \"${1:0:2}\"}" >"$3/result.json"; }
    grade_labs . $(lab_names | head -8) | jq -r ".labs[].lab" | xargs'
}

@test "a trace loses only the lookups that succeeded, and the stacks that nothing else has" {
  cat >trace <<'END'
{"type":"header","pid":1}
{"type":"site","driver":true,"frames":[],"site":1125899906842621}
{"type":"site","driver":true,"frames":[],"site":1125899906842623}
{"type":"site","driver":true,"frames":[],"site":5}
{"type":"site","driver":true,"frames":[],"site":7}
{"type":"site","driver":true,"frames":[],"site":9}
{"type":"call","id":1,"name":"cuGetProcAddress","site":1125899906842621,"args":{"symbol":"cuInit"},"result":0}
{"type":"call","id":2,"name":"cuDeviceGetAttribute","site":1125899906842623,"args":{},"result":101}
{"type":"call","id":3,"name":"cuDeviceGetAttribute","site":5,"args":{},"result":0}
{"type":"call","id":4,"name":"cuModuleGetFunction","site":5,"args":{"name":"cuGetProcAddress","x":1},"result":0}
{"type":"graph","nodes":[{"site":7},{"site":9}]}
END
  diff <(sed '2d;7d;9d' trace) <(awk -f "$ROOT/grader/lib/quiet.awk" trace trace)
}

@test "kept findings give the same result as new ones, and are dropped when a rule changes" {
  mkdir course kept && cp -r "$ROOT"/{common,grader,solutions,labs,Makefile} course && ln -s "$ROOT/.tools" course
  cudalab init work >/dev/null
  echo '#warning mind this' >>work/labs/05-nvrtc/main.c
  result() { CUDALAB_LAST_EVIDENCE=$PWD/kept course/grader/bin/cudalab check 5 --dir work --seed 1 --format json || (($? == 1)); }
  result >first.json
  grep -q 'The compiler warns' first.json
  result | cmp - first.json
  sed -i 's/The compiler warns/It was kept/' kept/findings.tsv
  result | grep 'It was kept'
  sed -i 's/The compiler warns/The rule is new/' course/grader/bats/rules/builds.jq
  result | grep 'The rule is new'
}

@test "a pipe in the place of a given file is not waited for" {
  cudalab init work >/dev/null
  rm work/labs/05-nvrtc/Makefile && mkfifo work/labs/05-nvrtc/Makefile
  run timeout 60 cudalab check 5 --dir work
  expect_status 1
}

@test "a trace that a program has filled with one endless line is cut" {
  expect_prints 20000000 in_grader grade eval 'prepare_grading; cd "$SCRATCH"
    confined "$SCRATCH/run" 10 truncate -s 200M run/trace.jsonl; stat -c %s run/trace.jsonl'
}

@test "SIGTERM ends a check at once, in the middle of a build" {
  mkdir -p work/labs/02-layers-ldd tmp
  printf 'app_static:\n\ttouch "%s/building"; sleep 40\n' "$PWD" >work/labs/02-layers-ldd/Makefile
  TMPDIR=$PWD/tmp cudalab check 2 --dir work &>/dev/null 3>&- &
  for _ in {1..600}; do [[ -e building ]] || sleep 0.1; done
  [[ -e building ]]
  asked=$SECONDS
  kill "$!"
  wait "$!" || true
  ((SECONDS - asked < 20))
  expect_nothing ls -A tmp
}

@test "no two of the libraries, which share one shell, set the same constant" {
  repeated() { for file in "$ROOT"/grader/lib/*.sh; do sed -nE 's/^([A-Z_]+)=.*/\1/p' "$file" | sort -u; done | sort | uniq -d; }
  expect_nothing repeated
}

@test "every GPU slot is used and no more, and a run that hangs holds up only its own" {
  CUDA_VISIBLE_DEVICES=slots in_grader grade eval 'prepare_scratch; GPU_SLOTS=3
    with_gpu_slot timeout 20 sh -c "touch hung; until [ -e over ]; do sleep 0.02; done" &
    hung=$!
    until [[ -e hung ]]; do sleep 0.02; done
    (for _ in {1..6}; do with_gpu_slot sh -c "echo 1; sleep 0.4; echo -1" >>turns & done; wait)
    touch over && wait "$hung"'
  expect_prints '12 2' awk '{ now += $1; if (now > most) most = now } END { print NR, most }' turns
}

@test "runs that ask for the validator at the same moment all get it" {
  in_grader tools eval 'make_scratch; for round in {1..5}; do
      rm -f "$SCRATCH/validate.path"
      for _ in {1..4}; do (for _ in {1..20}; do reader validate; done) >>paths & done
      wait
    done'
  expect_equal "$(uniq -c paths | xargs)" "400 $(in_grader tools reader validate)"
}
