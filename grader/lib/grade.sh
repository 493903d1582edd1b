# shellcheck shell=bash
# Grading, from files to the result JSON:  intake -> evidence -> findings -> bats checks -> result.

# shellcheck source=labs.sh
source "$GRADER/lib/labs.sh"
# shellcheck source=tools.sh
source "$GRADER/lib/tools.sh"
# shellcheck source=machine.sh
source "$GRADER/lib/machine.sh"
# shellcheck source=intake.sh
source "$GRADER/lib/intake.sh"
# shellcheck source=collect.sh
source "$GRADER/lib/collect.sh"
# shellcheck source=examine.sh
source "$GRADER/lib/examine.sh"
# shellcheck source=judge.sh
source "$GRADER/lib/judge.sh"
# shellcheck source=patience.sh
source "$GRADER/lib/patience.sh"
# shellcheck source=untried.sh
source "$GRADER/lib/untried.sh"
# shellcheck source=reuse.sh
source "$GRADER/lib/reuse.sh"

prepare_scratch() {
  local asking
  require_bats &
  asking=$!
  require_toolkit
  make_scratch programs
  prepare_tools
  wait "$asking" || exit
  cp "$TOOLS/junk.so" "$SCRATCH" # LD_PRELOAD cannot hold a path with a space.
}

# Everything that is done once, however many labs follow.
prepare_grading() {
  prepare_scratch
  probe_machine
  prepare_sandbox
}

# enter_lab LAB FROM FOLDER: lays out a scratch copy in FOLDER, and sets WORK, RUNS and EVIDENCE.
enter_lab() {
  load_lab "$1"
  WORK=$3/work/labs/$1 RUNS=$3/runs EVIDENCE=$3/evidence
  take_files "$1" "$2"
  cp "$SCRATCH/machine.json" "$EVIDENCE"
}

# note_killed RESULT: says in a lab's result that something was ended from outside.
note_killed() {
  local result
  result=$(jq '.killed = true' "$1")
  printf '%s\n' "$result" >"$1"
}

# gather_evidence LAB FROM FOLDER: in a subshell. Leaves FOLDER/evidence.
gather_evidence() {
  LAB_PROCESS=$BASHPID
  trap wait EXIT # After an early end, a run in the background would go on writing into FOLDER.
  enter_lab "$@"
  echo "$SEED" >"$EVIDENCE/seed"
  if sources_are_usable && ! reuse_evidence "$1"; then collect_evidence; fi
  cd / && rm -rf "$3"/{work,runs} 2>/dev/null || true
}

# grade_lab LAB FROM FOLDER: grades the student's files in FROM. Leaves FOLDER/result.json.
grade_lab() (
  set -e
  load_lab "$1"
  digest=$(work_digest "$1" "$2")
  mkdir -p "$3"
  judge_lab "$1" "$3/evidence" "$3/verdicts" "$digest" gather_evidence "$@" >"$3/result.new"
  [[ ! -e $3/evidence/killed ]] || note_killed "$3/result.new"
  mv "$3/result.new" "$3/result.json"
)

# The result of a lab that the grader itself could not finish. It is never a plain zero.
broken_lab() {
  jq -n --arg lab "$1" --rawfile log "$2" --argjson points "$(lab_points "$1")" '
    {$lab, score: 0, max_score: $points, not_graded_points: 0, notices: [], checks: [
      {id: "\($lab[:2]).grader", name: "the grader finishes", status: "error", $points, score: 0,
       message: "The grader failed. This is not your mistake.\n\($log[-1000:])", cause: "grader"}]}'
}

# grade_labs PARENT LAB...: grades PARENT/LAB for each lab, side by side. Prints the result JSON.
# CUDALAB_ORDER=any is for `class`. Its students would otherwise all compile at once, and then all want the GPU.
# Descriptor 8 is a lab's way to the terminal. A caller that keeps standard error may pass one in.
grade_labs() {
  local parent=$1 lab running=0 started=0 results=() jobs terminal=2 order=("${@:2}")
  shift
  [[ ${CUDALAB_ORDER:-} != any ]] || mapfile -t order < <(shuf -e "$@")
  [[ ! -t 8 ]] || terminal=8
  jobs=${CUDALAB_JOBS:-$(nproc)}
  for lab in "${order[@]}"; do
    ((running++ < jobs)) || wait -n || true
    progress "Grading $lab ($((++started)) of $#)"
    rm -rf "${SCRATCH:?}/$lab"
    grade_lab "$lab" "$(lab_folder "$parent" "$lab")" "$SCRATCH/$lab" 8>&"$terminal" >"$SCRATCH/$lab.log" 2>&1 &
  done
  wait
  has_room "$SCRATCH" 1 || die "${SCRATCH%/*} is full, so nothing was graded." "Make room, or set TMPDIR to another folder."
  for lab; do
    reconsider_lab "$lab" "$(lab_folder "$parent" "$lab")" "$SCRATCH/$lab"
    keep_for_reuse "$SCRATCH/$lab"
  done
  progress
  for lab; do
    results+=("$SCRATCH/$lab/result.json")
    [[ -s ${results[-1]} ]] || { mkdir -p "$SCRATCH/$lab" && broken_lab "$lab" "$SCRATCH/$lab.log" >"${results[-1]}"; }
  done
  jq -s --argjson seed "$SEED" --slurpfile machine "$SCRATCH/machine.json" --arg version "$(<"$GRADER/VERSION")" '
    {schema: 1, $version, $seed, machine: $machine[0], score: (map(.score) | add),
     max_score: (map(.max_score) | add), not_graded_points: (map(.not_graded_points) | add), labs: .}
  ' "${results[@]}"
}

# refuse_links PARENT LAB...: in someone else's work, a link could lead to a solution or a private file.
refuse_links() {
  local lab names path
  for lab in "${@:2}"; do
    mapfile -td '' names < <(load_lab "$lab" && printf '%s\0' "${STUDENT_FILES[@]}" && find_links "$1/$lab")
    for path in "$1" "$1/$lab" "${names[@]/#/"$1/$lab/"}"; do
      [[ ! -L $path ]] ||
        die "${path//[[:cntrl:]]/?} is a link, and in other people's work none is followed. Nothing was graded." \
          "Delete it, or put the student's own file in its place."
    done
  done
}

# grade_here PARENT LAB...: from nothing to $SCRATCH/result.json.
grade_here() {
  if [[ -n ${CUDALAB_SANDBOX:-} ]]; then
    refuse_links "$@"
    prepare_grading
    with_driver_open grade_labs "$@" >"$SCRATCH/result.json"
  else
    prepare_scratch
    on_this_machine "$SCRATCH/result.json" grade_labs "$@"
  fi
}
