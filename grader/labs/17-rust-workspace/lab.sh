# shellcheck shell=bash disable=SC2034
OPTIONAL=true
EXTRAS=(rust)
STUDENT_FILES=(host/src/launch.rs host/src/{buffer,driver}.rs host/build.rs kernels/src/{device,window}.rs answers.txt)
TRACE_COMMAND=(./smooth)

# keep_ptx NAME: what the program holds, as NAME.ptx. It is asked in a folder with no other file.
keep_ptx() {
  rm -rf alone && mkdir alone && ln smooth alone || return
  (cd alone && SIZE=$EVEN_SIZE run_without_driver "$1" ./smooth --ptx)
  rm -rf alone "$1.ptx" && cp "$RUNS/$1/stdout" "$1.ptx" && inspect "$1.ptx"
}

# Does a new kernel reach the program? If not, is that only because cargo did not run build.rs again?
add_a_kernel() {
  [[ -f kernels/src/device.rs ]] || return 0
  printf '\n#[unsafe(no_mangle)]\npub extern "ptx-kernel" fn added_by_the_grader() {}\n' >>kernels/src/device.rs
  build rebuild all && keep_ptx rebuilt || return 0
  ! grep -q added_by_the_grader rebuilt.ptx || return 0
  touch -c host/build.rs
  build forced all && keep_ptx forced || return 0
}

# All that takes Rust. It leaves ./smooth. tests/corpus/carry calls this half and the next on different machines.
collect_builds() {
  if ! build build all; then
    # shellcheck disable=SC2016 # The variable is the inner shell's.
    keep_output cargo sh -c '"$CUDALAB_TOOLBOX/rust/bin/cargo" --version'
    return 1
  fi
  keep_ptx embedded || return
  meanwhile keep_output assembled ptxas -arch=sm_75 embedded.ptx -o embedded.cubin
  keep_output imports nm -uD smooth
  catch_up
  add_a_kernel
  build too-early too-early || true
}

panics_trap() {
  jq -Rse -L "$LAB_GRADER" 'include "kernels"; without_comments | kernel("pick") | traps' \
    "$EVIDENCE/artifacts/embedded.ptx.ptx" >/dev/null
}

# All that takes only ./smooth. The kernel that panics is not launched where it might never end.
collect_runs() {
  meanwhile examine main ./smooth
  if machine_has gpu && panics_trap; then meanwhile run_on_gpu panic plain ./smooth --panic; fi
  SIZE=$EVEN_SIZE run_without_driver stub ./smooth
}

collect() {
  machine_has rust && collect_builds || return 0
  collect_runs
}
