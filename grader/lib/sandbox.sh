# shellcheck shell=bash
# The sandbox that `confined` puts around other people's code. CUDALAB_SANDBOX chooses it:
#
#   bubblewrap   sees the system's programs, the toolkit and the GPU, and nothing else
#   user         for root in a container that refuses namespaces. It is only a user of its own, with
#                no network: file modes must keep the secrets
#
# Either way the code works on copies, in a box: see tools/sandbox/box.h. docs/hosts.md has the limits.

BOX_DISK_BYTES=$((264 << 20)) # A little over the box's limit, so that reaching that is noticed.

bubblewrap_is_recent() {
  [[ $(bwrap --help 2>&1) == *--size* ]]
}

# bind_path ro|dev PATH. The folders above it are made first, or only root could pass through them.
bind_path() {
  VIEW+=(--dir "/${2%/*}" "--$1-bind" "$2" "$2")
}

# show PATH...: lets the sandbox read those that exist.
show() {
  local path
  for path; do
    [[ ! -e $path || $path == /usr/* ]] || bind_path ro "$path"
  done
}

# A program that is installed outside /usr comes with its own folders, and none of their neighbours.
show_program() {
  local program top part
  program=$(command -v "$1") || return 0
  for top in "${program%/*}" "$(dirname "$(readlink -f "$program")")"; do
    [[ :$SANDBOX_PATH != *":$top:"* ]] || continue
    SANDBOX_PATH+=$top:
    [[ $top != /bin && $top != /usr/* || $top == "$TOOLBOX"/* ]] || continue
    [[ ${HOME:-}/ != "$top"/* && $COURSE != "$top"/* ]] || continue
    bind_path ro "$top"
    [[ $top != */bin ]] || for part in "${top%/bin}"/{lib,lib64,libexec,include,nvvm,targets,extras,compute-sanitizer,x86_64-*}; do
      [[ ! -d $part ]] || bind_path ro "$part"
    done
  done
}

# Only /usr is shown whole, so only there can something private be in sight.
hide_private_folders() {
  local folder folders
  IFS=: read -ra folders <<<"$COURSE:${CUDALAB_LABS:-}:${HOME:-}:$SCRATCH:${CUDALAB_HIDE:-}"
  for folder in "${folders[@]}"; do
    folder=$(readlink -e -- "$folder") || continue
    [[ $folder == /usr/?* ]] || continue
    if [[ -d $folder ]]; then VIEW+=(--tmpfs "$folder") HIDDEN+=(--remount-ro "$folder"); else VIEW+=(--ro-bind /dev/null "$folder"); fi
  done
}

show_system() {
  local path
  VIEW+=(--ro-bind /usr /usr --proc /proc --size "$BOX_DISK_BYTES" --tmpfs /tmp)
  for path in /bin /lib /lib64 /sbin; do
    if [[ -L $path ]]; then VIEW+=(--symlink "$(readlink "$path")" "$path"); else show "$path"; fi
  done
  show /etc/{alternatives,ld.so.cache,ld.so.conf,ld.so.conf.d,nvcc.profile} /sys /opt/nvidia
  for path in /dev/{null,zero,full,random,urandom,dxg} /dev/nvidia*; do
    [[ ! -e $path ]] || bind_path dev "$path"
  done
  VIEW+=(--symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin --symlink fd/1 /dev/stdout
    --symlink fd/2 /dev/stderr --symlink /tmp /dev/shm)
}

# Of the library path, the sandbox gets the folders that hold the driver or a compiler's libraries.
show_libraries() {
  local folder folders
  IFS=: read -ra folders <<<"${LD_LIBRARY_PATH:-}"
  for folder in "${folders[@]}"; do
    [[ $folder != /* || ! (-e $folder/libcuda.so.1 || -e $folder/libstdc++.so.6) ]] || show "$folder"
  done
}

# Sets VIEW, which is what goes before the command, and SANDBOX_PATH.
plan_sandbox() {
  local program HIDDEN=()
  VIEW=(bwrap --unshare-{ipc,pid,net,uts,cgroup-try} --hostname sandbox --die-with-parent --as-pid-1 --clearenv) SANDBOX_PATH=''
  # Root keeps just enough to become somebody else: in a user namespace it would still be root.
  if ((EUID == 0)); then VIEW+=(--cap-drop ALL --cap-add CAP_SETUID --cap-add CAP_SETGID); else VIEW+=(--unshare-user); fi
  show_system
  hide_private_folders
  for program in "$NVCC" cuobjdump nvdisasm compute-sanitizer ncu nsys make cc g++ readelf "${CC:-cc}" "${CXX:-g++}" "${NVCC_CCBIN:-g++}"; do
    show_program "${program%% *}"
  done
  SANDBOX_PATH+=/usr/bin:/bin
  show_libraries
  ! machine_has rust || bind_path ro "$TOOLBOX/rust"
  bind_path ro "$TOOLS"
  bind_path ro "$SCRATCH/junk.so"
  VIEW+=("${HIDDEN[@]}" --remount-ro / --chdir /)
  [[ $CUDALAB_SANDBOX == bubblewrap ]] || VIEW=(env -i)
}

# show_too PATH...: for one lab, once the sandbox is planned. They go in before its root is made read-only.
show_too() {
  local last=("${VIEW[@]: -4}")
  [[ $CUDALAB_SANDBOX == bubblewrap ]] || return 0
  VIEW=("${VIEW[@]:0:${#VIEW[@]}-4}")
  show "$@"
  VIEW+=("${last[@]}")
}

# A sandbox in which nothing builds, or the GPU is lost, would fail every student. So it is tried first.
try_sandbox() {
  local WORK=$SCRATCH/trial/work/labs/trial run=$SCRATCH/trial/run card=: dump=:
  mkdir -p "$WORK" || return
  echo 'int main(void) { return 0; }' >"$WORK/trial.c"
  echo '__global__ void trial() {}' >"$WORK/trial.cu"
  ! machine_has gpu || card="\$0/card | grep -q capability || { echo 'The GPU is out of its reach.' >&2 && exit 1; }"
  ! machine_has cuobjdump || dump='cuobjdump -V'
  (cd "$WORK" && start_confined "$run" 300 sh -ec "${CC:-cc} trial.c; ./a.out; make -v; nvcc -ptx trial.cu; $dump; $card" "$TOOLS") &&
    [[ $(<"$run/status") == 'exit 0' ]]
}

apparmor_remedy() {
  local profile=/etc/apparmor.d/cudalab-bwrap
  cat <<END
AppArmor keeps user namespaces from bubblewrap, as it does from Ubuntu 24.04 on. An administrator can allow them:
  echo 'abi <abi/4.0>, profile cudalab-bwrap "$(readlink -f "$(command -v bwrap)")" flags=(unconfined) { userns, }' | sudo tee $profile
  sudo apparmor_parser -r $profile
END
}

# explain_failed_trial WHAT_IT_SAID: ends the command.
explain_failed_trial() {
  local fault advice="docs/hosts.md has the usual causes."
  if [[ $1 =~ uid\ map:\ Permission\ denied|RTM_NEWADDR ]]; then
    advice=$(apparmor_remedy)
  elif ! fault=$(try_nvcc); then
    die "nvcc cannot compile even an empty kernel here: $fault" "Run \`cudalab doctor\`."
  fi
  die "there is no working sandbox. A trial run in it said:" "$1" "$advice"
}

# Needs probe_machine. Does nothing unless a sandbox was asked for.
# CUDALAB_SANDBOX_TRIAL=no is for `class`, which makes the trial before it starts, and again after any trouble.
prepare_sandbox() {
  case ${CUDALAB_SANDBOX:-} in
    '') return ;;
    bubblewrap) bubblewrap_is_recent ||
      die "there is no working sandbox: bubblewrap 0.7 or newer is not installed." "Run \`cudalab setup --sandbox\` to install it." ;;
    user) ((EUID == 0)) || die "there is no working sandbox: CUDALAB_SANDBOX=user is for root alone." ;;
    *) die "CUDALAB_SANDBOX is '$CUDALAB_SANDBOX', but must be bubblewrap or user." ;;
  esac
  # The sandbox's user may pass through the scratch folder, to the tools and its box alone.
  umask 077
  cp -a "$TOOLS" "$SCRATCH/tools" && TOOLS=$SCRATCH/tools
  chmod -R a+rX "$TOOLS" "$SCRATCH/junk.so"
  [[ $CUDALAB_SANDBOX != user ]] || chmod a+x "$SCRATCH"
  plan_sandbox
  [[ ${CUDALAB_SANDBOX_TRIAL:-} == no ]] || try_sandbox || explain_failed_trial "$(tail -n 6 "$SCRATCH/trial/run/stderr" | sed 's/^/  /')"
}

# boxed FOLDER SECONDS COMMAND...: runs the command on copies of the lab and of FOLDER.
boxed() {
  local top=${WORK%/labs/*} box=/tmp status=0 command=("${@:3}")
  [[ $CUDALAB_SANDBOX == bubblewrap ]] || box=$(mktemp -d "$SCRATCH/box.XXXXXXXX") || return
  command=("${command[@]//"$top"/$box/work}")
  "$TOOLS/limit" --box "$top" "$1" "$2" "$OUTPUT_BYTES" "${VIEW[@]}" "$TOOLS/enter" "$box" "$box/work${PWD#"$top"}" \
    /usr/bin/env PATH="$SANDBOX_PATH" "${command[@]//"$1"/$box/run}" || status=$?
  [[ $box == /tmp ]] || rm -rf "$box"
  return $status
}
