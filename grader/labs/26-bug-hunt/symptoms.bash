# shellcheck shell=bash disable=SC2016
# Whether the evidence shows each symptom of bugs.sh. Nothing here passes on a finding's words, which name lines.

declare -ga SYMPTOMS=(no-driver targets order bounds ragged long racecheck cleanup errors)

# The number of the promise in TASK.md that each one breaks.
# shellcheck disable=SC2034 # The checks read it.
declare -gA PROMISE=(['no-driver']=6 [targets]=7 [order]=3 [bounds]=4 [ragged]=1 [long]=1 [racecheck]=3 [cleanup]=5 [errors]=6)

# Warnings would be shown with the result.
withhold_warnings() {
  sed -i -E '/^(main|ragged|long)\twarning\t/d' "$VERDICTS/findings.tsv"
}

# found 'TOPIC|...' RUN...: prints shown, unsure or absent.
found() {
  local run
  for run in "${@:2}"; do [[ -f $EVIDENCE/runs/$run.json ]] || return; done
  awk -F'\t' -v topics="^($1)$" -v runs=" ${*:2} " '
    index(runs, " " $1 " ") && $2 ~ topics { if ($3 == "machine") unsure = 1; else shown = 1 }
    END { print shown ? "shown" : unsure ? "unsure" : "absent" }' "$VERDICTS/findings.tsv"
}

# found_anywhere TOPIC: in the runs that got as far as a result. One that gave up has released nothing.
found_anywhere() {
  local run runs=(main)
  for run in ragged long; do
    [[ $(found run "$run") != absent ]] || runs+=("$run")
  done
  found "$1" "${runs[@]}"
}

wrong_result() {
  found 'run|result|cheat|origin' "$1"
}

lacks_ptx() {
  if holds pipeline ptx '.*\.entry .*' && holds pipeline ptx '\.target sm_[0-9]+(,.*)?' || holds pipeline imports nvrtcCompileProgram; then
    echo absent
  else
    echo shown
  fi
}

racecheck_verdict() {
  from_run racecheck '.result.bytes as $bytes | .stdout + .stderr
    | if contains("Race reported") then "shown" elif $bytes and contains("SUMMARY: 0 hazards") then "absent" else "unsure" end'
}

# look_for SYMPTOM_OF: prints shown, unsure or absent.
look_for() {
  case $1 in
    no-driver) found no-driver stub ;;
    targets) lacks_ptx ;;
    order) found_anywhere waits ;;
    bounds | cleanup) found_anywhere "$1" ;;
    ragged | long) wrong_result "$1" ;;
    racecheck) racecheck_verdict ;;
    errors) found errors main ;;
  esac
}

# features_for SYMPTOM_OF: what a machine must have, beside a GPU and a tracer, for "absent" to mean anything.
features_for() {
  case $1 in
    targets) echo cuobjdump ;;
    order | bounds) echo accesses ;;
    racecheck) echo sanitizer ;;
  esac
}

# other_symptoms: those that none of the variant's bugs has.
other_symptoms() {
  local kind symptom drawn=' '
  for kind in "${BUGS[@]}"; do drawn+="${SYMPTOM_OF[$kind]} "; done
  for symptom in "${SYMPTOMS[@]}"; do [[ $drawn == *" $symptom "* ]] || echo "$symptom"; done
}
