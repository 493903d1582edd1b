# shellcheck shell=bash
# Finds out, once, what this machine can grade. Needs prepare_tools and make_scratch.

# shellcheck source=extras.sh
source "$GRADER/lib/extras.sh"

# Colab and WSL2 keep the driver where the loader may not look.
find_driver() {
  local folder
  for folder in /usr/lib64-nvidia /usr/lib/wsl/lib; do
    [[ ! -e $folder/libcuda.so.1 ]] || export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$folder
  done
}

# The optional parts that are here. None is started: a lab finds out by using one whether it refuses.
installed_parts() {
  local tool
  [[ ! -f $CUDA_INCLUDE/cublas_v2.h || ! -e $CUDA_LIB/libcublas.so ]] || printf 'cublas '
  for tool in compute-sanitizer ncu nsys; do
    ! command -v "$tool" >/dev/null || printf '%s ' "$tool"
  done
  installed_extras
}

# For a GPU in exclusive-process mode.
with_whole_card() {
  GPU_SLOTS=1 with_gpu_slot "$@"
}

tracer_state() {
  if [[ -f $TOOLS/tracer.so ]]; then echo built; elif [[ -f $TOOLS/tracer.log ]]; then echo not-built; fi
}

# Prints machine.json. See lib/machine.jq.
describe_machine() {
  local card release='' accesses='' validator=built trace=$SCRATCH/probe.jsonl turn=()
  : >"$trace"
  card=$(CUDALAB_TRACE=$trace CUDALAB_SELF_TEST=1 CUDA_INJECTION64_PATH=$TOOLS/tracer.so timeout -k 1 60 "$TOOLS/card" 2>/dev/null) ||
    card="{\"status\": $?}"
  [[ $card != *'"gpu"'* ]] ||
    release=$(timeout 10 nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null) || release=''
  [[ $card != *'"mode":3}' ]] || turn=(with_whole_card)
  if [[ -s $trace && $card =~ \"capability\":([0-9]+) ]]; then
    accesses=$("${turn[@]}" accesses_obstacle "${BASH_REMATCH[1]}" "$card $release")
    (reader validate) &>/dev/null || validator=''
  fi
  [[ ${ARCH:-sm_75} =~ ^sm_[0-9]+[af]?$ ]] || die "ARCH is '$ARCH', but must look like sm_80."
  jq -n --argjson card "$card" --arg release "${release%%$'\n'*}" --rawfile trace "$trace" \
    --argjson toolkit "$(toolkit_version)" --arg arch "${ARCH:-}" --arg accesses "$accesses" --arg validator "$validator" \
    --arg tracer "$(tracer_state)" --rawfile targets "$TOOLS/targets" \
    --arg cuobjdump "$(command -v cuobjdump)" --arg parts "$(installed_parts)" --slurpfile table "$TOOLS/errors.json" \
    -f "$GRADER/lib/machine.jq"
}

# Sets ARCH, CAPABILITY and MISSING from $SCRATCH/machine.json.
read_machine() {
  local exclusive
  # shellcheck disable=SC2034 # CAPABILITY is for the labs.
  read -r ARCH CAPABILITY exclusive MISSING < <(jq -r \
    '"\(.arch) \(.capability // 0) \(.exclusive) \(.missing | keys | join(" "))"' "$SCRATCH/machine.json")
  # shellcheck disable=SC2034 # with_gpu_slot reads it.
  [[ $exclusive != true ]] || GPU_SLOTS=1
  # Fixed addresses make a program that reads a stray value behave the same way every time.
  SAME_ADDRESSES=(setarch -R)
  "${SAME_ADDRESSES[@]}" true 2>/dev/null || SAME_ADDRESSES=()
}

probe_machine() {
  find_driver
  describe_machine >"$SCRATCH/machine.json"
  read_machine
}

# with_driver_open COMMAND...: while one process has the driver open, cuInit takes the others a tenth of the time.
with_driver_open() {
  (
    ! machine_has gpu || exec 6> >(exec "$TOOLS/card" stay &>/dev/null)
    ("$@") # In this shell, a `wait` would wait for that process too.
  ) &
  wait "$!" # bash would hold a signal back until a subshell in the foreground has ended.
}

# on_this_machine OUTPUT COMMAND...: probes, and runs the command into OUTPUT. Starting CUDA takes as long
# as a small build, so the command begins on what the last probe found, and is run again if that was wrong.
on_this_machine() {
  local found=$SCRATCH/found.json last=$CACHE/machine-$HOSTNAME.json probing
  find_driver
  describe_machine >"$found" &
  probing=$!
  if [[ -z ${ARCH:-} && -s $last && ${CUDA_VISIBLE_DEVICES-all} != '' ]] && cp "$last" "$SCRATCH/machine.json"; then
    (
      read_machine
      with_driver_open "${@:2}" >"$1"
    ) &
    wait "$!"
  fi
  wait "$probing" || exit
  ! cmp -s "$found" "$SCRATCH/machine.json" || return 0
  cp "$found" "$SCRATCH/machine.json"
  read_machine
  if machine_has gpu; then cp "$found" "$last.$$" && mv "$last.$$" "$last"; else rm -f "$last"; fi 2>/dev/null || true
  with_driver_open "${@:2}" >"$1"
}

# machine_has FEATURE: one of the `features` in lib/machine.jq.
machine_has() {
  [[ " $MISSING " != *" $1 "* ]]
}

# Of a machine with a GPU: whether its toolkit or its driver is too old for some of the course.
has_early_cuda() {
  ! machine_has cuda-12.8 || ! machine_has driver-12.4
}
