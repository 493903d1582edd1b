# shellcheck shell=bash
# The fixed environment that every subcommand runs in, and the way back to the user's own.
#
# The user's is put aside: each variable in a CUDALAB_OWN_N, and in CUDALAB_USER_SHELL the commands that
# bring back the umask, the ignored signals and the limits. Values may be secret, and arguments are
# public, so `env -S` is only ever given names.

# What says where things are, or is a setting of the grader's. No other variable is kept.
KEPT_VARIABLES=(
  PATH HOME PWD TMPDIR TZ TERM NO_COLOR MAKELEVEL 'XDG_*_HOME' 'PYENV_*' 'CUDALAB_*'
  ARCH CUDA_HOME CUDA_VISIBLE_DEVICES CUDA_DEVICE_ORDER
  CC CXX NVCC_CCBIN NVCC_PREPEND_FLAGS CPATH C_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH
)
# These are how the grader steers the recorder. The user's are dropped.
RECORDER_VARIABLES=(CUDALAB_{ACTIVITY,ALTER,FAIL,INPUTS,PRETEND_CC,SELF_TEST,TRACE,WATCH})
# HUP, INT and QUIT stay as they are, because nohup and & ignore them on purpose.
RESET_SIGNALS=ABRT,ALRM,BUS,CHLD,FPE,ILL,PIPE,SEGV,TERM,USR1,USR2,XCPU,XFSZ
USUAL_STACK_KB=8192

# From coreutils 8.31 on.
env_handles_signals() {
  env --default-signal=PIPE --version &>/dev/null
}

is_recorder_variable() {
  [[ " ${RECORDER_VARIABLES[*]} " == *" $1 "* ]]
}

describe_shell() {
  local limit
  umask -p
  trap -p
  for limit in d f s t v; do
    printf 'ulimit -S -%s ' "$limit"
    ulimit -S -"$limit"
  done
}

put_environment_aside() {
  local entries index
  mapfile -d '' entries </proc/$$/environ
  for index in "${!entries[@]}"; do
    [[ ${entries[index]} == ?*=* ]] || continue
    is_recorder_variable "${entries[index]%%=*}" || export "CUDALAB_OWN_$index=${entries[index]}"
  done
  CUDALAB_USER_SHELL=$(describe_shell)
  export CUDALAB_USER_SHELL
}

# What others may do with a new file stays the user's choice.
loosen_shell() {
  umask u=rwx
  ulimit -S -d hard -f hard -t hard -v hard
  local stack
  stack=$(ulimit -S -s)
  [[ $stack == unlimited ]] || ((stack >= USUAL_STACK_KB)) || ulimit -S -s "$USUAL_STACK_KB" 2>/dev/null || true
}

is_kept_variable() {
  local pattern
  ! is_recorder_variable "$1" || return 1
  for pattern in "${KEPT_VARIABLES[@]}"; do
    # shellcheck disable=SC2053 # It is a pattern.
    [[ $1 != $pattern ]] || return 0
  done
  return 1
}

# exec_fixed PROGRAM ARGUMENT...: becomes that program, in the fixed environment.
exec_fixed() {
  local name names words='-i LC_ALL=C.UTF-8'
  [[ -v CUDALAB_USER_SHELL ]] || put_environment_aside
  loosen_shell
  ! env_handles_signals || words="--default-signal=$RESET_SIGNALS $words"
  mapfile -t names < <(compgen -e)
  for name in "${names[@]}"; do
    ! is_kept_variable "$name" || words+=" $name=\${$name}"
  done
  exec_through_env "$words" "$@"
}

# exec_as_user [NAME=VALUE...] -- PROGRAM ARGUMENT...: becomes that program, in the user's own environment.
exec_as_user() {
  local name words=-- settings=()
  until [[ $1 == -- ]]; do settings+=("$1") && shift; done
  if [[ -v CUDALAB_USER_SHELL ]]; then
    eval "$CUDALAB_USER_SHELL" 2>/dev/null || true
    words='-i --'
    for name in "${!CUDALAB_OWN_@}"; do words+=" \${$name}"; done
  fi
  for name in "${!settings[@]}"; do
    export "CUDALAB_SETTING_$name=${settings[name]}"
    words+=" \${CUDALAB_SETTING_$name}"
  done
  exec_through_env "$words" "${@:2}"
}

# as_user PROGRAM ARGUMENT...: for what the user has set up in ways that we cannot list, such as ssh and conda.
as_user() (
  exec_as_user -- "$@"
)

# exec_through_env WORDS PROGRAM ARGUMENT...: env would take a program with = in its path for a variable.
exec_through_env() {
  [[ $2 != *=* ]] || set -- "$1" nice -n 0 -- "${@:2}"
  exec env -S "$1" "${@:2}"
}
