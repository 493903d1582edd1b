# shellcheck shell=bash disable=SC2034
STUDENT_FILES=(handles.c library.c spawn.c descriptor.c answers.txt)
TRACE_COMMAND=(./share handles)
FORMULA='in0 2 * in1 +'
OPTIONAL=true

# keep_side PART ROLE: only a run's first process gets a ledger, so each process becomes a run.
keep_side() {
  jq -c --arg role "$2" --rawfile trace <(head -c "$RUN_TRACE_BYTES" "$RUNS/$1/trace.jsonl" 2>/dev/null) \
    -f "$LAB_GRADER/side.jq" "$EVIDENCE/runs/$1.json" >"$EVIDENCE/runs/$1-$2.json" || give_up "The evidence could not be kept."
}

# run_both_sides PART: leaves the runs PART-producer and PART-consumer.
run_both_sides() {
  run_on_gpu "$1" main ./share "$1"
  keep_side "$1" producer
  keep_side "$1" consumer
  rm "$EVIDENCE/runs/$1.json"
}

collect() {
  build build threads share kernels.fatbin || return 0
  # No failures are made up: on a worker thread, each would take a run of its own.
  meanwhile run_and_probe threads '' ./threads
  run_without_driver greet ./share greet
  inspect library.o share
  machine_has tracer && ended_well greet || return 0
  [[ $(jq .exclusive "$EVIDENCE/machine.json") != true ]] || return 0
  meanwhile run_both_sides handles
  meanwhile run_both_sides descriptor
}
