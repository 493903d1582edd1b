# shellcheck shell=bash
# The verbs that a lab's collect() is written in. Each runs in the scratch copy of the lab, and adds
# files to $EVIDENCE. None of them judges. docs/grader.md describes the evidence.

# shellcheck source=runner.sh
source "$GRADER/lib/runner.sh"
# shellcheck source=ledger.sh
source "$GRADER/lib/ledger.sh"
# shellcheck source=places.sh
source "$GRADER/lib/places.sh"

# A prime, so that no block size divides it, and larger than the labs' usual 2^20.
odd_size() {
  seq $((1100000 + SEED % 997 * 100)) 2000000 | head -200 | factor | awk 'NF == 2 && !found++ { print $2 }' || true
}

# A size that every usual block size divides.
even_size() {
  echo $((1024 * (2 + SEED % 7)))
}

# as_typed WORD...: the command, as a student could paste it.
as_typed() {
  local word words=()
  for word; do
    [[ $word =~ ^[A-Za-z0-9_./=:,+@%-]+$ ]] || word=${word@Q}
    words+=("$word")
  done
  echo "${words[*]}"
}

# keep_run NAME KIND COMMAND...: packs what confined() left into runs/NAME.json.
keep_run() {
  local folder=$RUNS/$1 trace=/dev/null
  ! has_trace "$folder" || trace=$folder/trace.jsonl
  jq -cn --arg name "$1" --arg kind "$2" --arg command "$(as_typed "${@:3}")" \
    --rawfile status "$folder/status" --rawfile stdout "$folder/stdout" --rawfile stderr "$folder/stderr" \
    --rawfile trace "$trace" --argjson result "[${TALLY:-}]" \
    --arg scratch "$SCRATCH" --arg toolkit "${NVCC%/bin/*}" --arg tools "$TOOLS" \
    -f "$GRADER/lib/pack.jq" >"$EVIDENCE/runs/$1.json" || give_up "The evidence could not be kept."
}

ended_well() {
  [[ $(<"$RUNS/$1/status") == 'exit 0' ]]
}

# Of any other Makefile it is not known what may go side by side, or what a flag would replace.
has_courses_makefile() {
  ! is_student_file Makefile && ! is_own_lab "${WORK##*/}"
}

# build NAME TARGET...: succeeds if make does.
build() {
  local jobs=()
  ! has_courses_makefile || jobs=(-j4 --output-sync)
  confined "$RUNS/$1" "$BUILD_SECONDS" make "${jobs[@]}" ${WERROR:+WERROR=1} "${@:2}"
  keep_run "$1" build make "${@:2}"
  ended_well "$1"
}

# inspect FILE...: records what each program, object or PTX file holds, without running it.
inspect() {
  local file binaries=() folder=$RUNS/$1.inspect
  for file; do
    [[ -f $file && ! -L $file ]] || continue
    stat -c %s "$file" >"$EVIDENCE/artifacts/$file.size"
    if [[ $file == *.ptx ]]; then head -c 200000 "$file" >"$EVIDENCE/artifacts/$file.ptx"; else binaries+=("$file"); fi
  done
  ((${#binaries[@]})) || return 0
  confined "$folder" "$BUILD_SECONDS" "$TOOLS/inspect" "${binaries[@]}"
  for file in "$folder"/*.{needed,sections,imports,strings,ptx}; do
    cp "$file" "$EVIDENCE/artifacts" || give_up "The evidence could not be kept."
  done
}

# keep_output NAME COMMAND...: runs a tool, such as cuobjdump, on what the student built.
keep_output() {
  confined "$RUNS/$1" "$RUN_SECONDS" "${@:2}"
  keep_run "$1" tool "${@:2}"
}

# checker FILE|--inputs SIZE: the result checker, with the lab's own reference if it has one.
checker() {
  local program=$TOOLS/compare-${WORK##*/}
  [[ -x $program ]] || program=$TOOLS/compare
  "$program" "$1" "$SEED" "$2" "${FORMULA:-}"
}

# A wrong result is known a second or so before its cause is, and a terminal is told at once.
tell_early() {
  [[ -t 8 && $1 =~ \"n\":([0-9]+).*\"wrong\":([1-9][0-9]*) ]] || return 0
  progress "${WORK##*/}: ${BASH_REMATCH[2]} of ${BASH_REMATCH[1]} elements are wrong. Finding out why" 2>&8
}

# tidy_trace FILE KIND: drops its noise. A main run's calls get their source lines.
tidy_trace() {
  local quiet=${1%/*}.quiet placed=${1%/*}.placed
  LC_ALL=C awk -f "$GRADER/lib/quiet.awk" "$1" "$1" >"$quiet" || give_up "The evidence could not be kept."
  if [[ $2 == main ]]; then
    placed "$quiet" '' confined_symbols >"$placed"
    mv -T "$placed" "$1"
  else
    mv -T "$quiet" "$1"
  fi
}

# run_program NAME KIND [NAME=VALUE...] COMMAND...: with SIZE elements. Checks the result by FORMULA.
run_program() {
  local name=$1 kind=$2 folder=$RUNS/$1 size=${SIZE:-$ODD_SIZE} TALLY tidying=''
  shift 2
  ${ON_GPU:+with_gpu_slot} confined "$folder" "$RUN_SECONDS" CUDALAB_SEED="$SEED" CUDALAB_N="$size" CUDALAB_RESULT="$folder/result" "$@"
  if has_trace "$folder"; then
    tidy_trace "$folder/trace.jsonl" "$kind" &
    tidying=$!
  fi
  TALLY=$(checker "$folder/result" "$size") || give_up "The result checker failed."
  [[ $kind != main ]] || tell_early "$TALLY"
  [[ ! -e $folder/result ]] || rm -rf "$folder/result"
  [[ -z $tidying ]] || wait "$tidying"
  while [[ $1 == *=* ]]; do shift; done
  keep_run "$name" "$kind" "$@"
}

# run_without_driver NAME COMMAND...: against the toolkit's stub, in which every call fails.
run_without_driver() {
  run_program "$1" stub LD_LIBRARY_PATH="$TOOLS/stub:$CUDA_LIB" "${@:2}"
}

# run_on_gpu NAME KIND [NAME=VALUE...] COMMAND...: traced, if this machine can trace.
# A main run also records what its kernels touch. That slows them, and leaves no room for made-up failures.
run_on_gpu() {
  machine_has gpu || return 0
  local recorder=$TOOLS/tracer.so
  local settings=(LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$CUDA_LIB" LD_PRELOAD="$SCRATCH/junk.so")
  if [[ $2 == main && ! " $* " =~ \ CUDALAB_(ALTER|FAIL|PRETEND_CC)=[^\ ] ]] && machine_has accesses; then
    recorder=$(accesses_recorder "$CAPABILITY")
  fi
  ! machine_has tracer || settings+=(CUDA_INJECTION64_PATH="$recorder" CUDALAB_WATCH=1
    CUDALAB_TRACE="$RUNS/$1/trace.jsonl" CUDALAB_TRACE_LIMIT=20000)
  # A context with one hardware queue is quicker to make, and watched launches go one at a time anyway.
  [[ " $* " == *' CUDALAB_WATCH= '* ]] || ! machine_has tracer || settings+=(CUDA_DEVICE_MAX_CONNECTIONS=1)
  ! has_early_cuda || settings+=(CUDA_MODULE_LOADING=LAZY) # The default from CUDA 12.2 on.
  ON_GPU=true run_program "$1" "$2" "${settings[@]}" "${@:3}"
}

# Runs a verb beside the ones that follow. The lab is judged when all of them have finished.
meanwhile() {
  "$@" &
  STARTED+=("$!")
}

# Waits for all that `meanwhile` has started.
catch_up() {
  local job
  for job in "${STARTED[@]}"; do wait "$job"; done
  STARTED=()
}

# collect_evidence: runs the loaded lab's collect().
collect_evidence() {
  # shellcheck disable=SC2034 # EVEN_SIZE is for examine.sh and the labs.
  STARTED=() ODD_SIZE=$(odd_size) EVEN_SIZE=$(even_size)
  cd "$WORK" || return
  collect
  catch_up
}
