# shellcheck shell=bash
# The one place that starts a student's code, be it a build or a program. The limits and the
# environment are set here and nowhere else.

# shellcheck source=sandbox.sh
source "$GRADER/lib/sandbox.sh"

SANDBOX_PATH='' # Until prepare_sandbox sets one.
BUILD_SECONDS=${CUDALAB_BUILD_SECONDS:-60}
RUN_SECONDS=${CUDALAB_RUN_SECONDS:-10}
OUTPUT_BYTES=100000000   # Enough to print every element.
RUN_TRACE_BYTES=20000000 # A program can write into its own trace, and awk takes minutes over one endless line.
GPU_SLOTS=8
LAST_TRY=false # A try that is thrown away once it meets a time limit. See patience.sh.
LAST_ROOM_MB=32

for setting in "CUDALAB_BUILD_SECONDS=$BUILD_SECONDS" "CUDALAB_RUN_SECONDS=$RUN_SECONDS"; do
  [[ ${setting#*=} =~ ^[1-9][0-9]{0,5}$ ]] || die "$setting is not a whole number of seconds."
done

# Ends the grading of this lab from any depth, as an error of the grader's. Evidence with a hole in it
# must not be judged.
give_up() {
  printf '%s\n' "$@" >&2
  kill -TERM "${LAB_PROCESS:-$$}"
  exit 2
}

# A build that runs out of room would look like the student's mistake.
give_up_on_full_disk() {
  has_room "$SCRATCH" "$LAST_ROOM_MB" || give_up "${SCRATCH%/*} is full. Make room, or set TMPDIR to another folder."
}

start_confined() {
  local folder=$1 seconds=$2 name command=("${SAME_ADDRESSES[@]}" env -i PATH="${SANDBOX_PATH:-$PATH}")
  shift 2
  for name in LD_LIBRARY_PATH CUDA_VISIBLE_DEVICES CUDA_DEVICE_ORDER NVCC_CCBIN NVCC_PREPEND_FLAGS CC CXX CUDALAB_TOOLBOX; do
    [[ ! -v $name ]] || command+=("$name=${!name}")
  done
  command+=(LC_ALL=C HOME="$folder" TMPDIR="$folder" CUDA_HOME="${NVCC%/bin/*}" ARCH="$ARCH" NO_COMPILE_COMMANDS=1 "$@")
  mkdir -p "$folder"
  if [[ -n $SANDBOX_PATH ]]; then
    boxed "$folder" "$seconds" "${command[@]}"
  else
    "$TOOLS/limit" "$seconds" "$OUTPUT_BYTES" "${command[@]}"
  fi >"$folder/stdout" 2>"$folder/stderr" 3>"$folder/status"
}

# has_trace FOLDER: as a plain file. A program can put anything in its place.
has_trace() {
  [[ -f $1/trace.jsonl && ! -L $1/trace.jsonl ]]
}

# confined FOLDER SECONDS [NAME=VALUE...] COMMAND...
# Runs the command in the current folder, and leaves status, stdout and stderr in FOLDER.
confined() {
  if $LAST_TRY && [[ -e $EVIDENCE/timed-out ]]; then set -- "$1" 1 "${@:3}"; fi
  if ! start_confined "$@"; then
    give_up_on_full_disk
    give_up "A run could not be made or recorded." "$(tail -n 3 "$1/stderr")"
  fi
  [[ $(<"$1/status") == 'exit 0' ]] || give_up_on_full_disk
  ! has_trace "$1" || truncate -s "<$RUN_TRACE_BYTES" "$1/trace.jsonl" || true
  case $(<"$1/status") in
    timeout*) touch "$EVIDENCE/timed-out" ;;
    'signal 9' | 'signal 15') touch "$EVIDENCE/killed" ;; # As by the kernel, when memory runs out.
  esac
}

# Runs a command once it is its turn on the GPU. Processes start slowly when many do so at once, and
# the wait must not count against a student's time limit.
with_gpu_slot() (
  local slot lock locks=(line) descriptor descriptors=() card=${CUDA_VISIBLE_DEVICES:-0}
  card=${card%%,*}
  for ((slot = 0; slot < GPU_SLOTS; slot++)); do locks+=("$slot"); done
  for lock in "${locks[@]}"; do
    exec {descriptor}>"$CACHE/gpu-$HOSTNAME-${card//\//-}-$lock.lock"
    descriptors+=("$descriptor")
  done
  "$TOOLS/slot" "${descriptors[@]}"
  "$@"
)
