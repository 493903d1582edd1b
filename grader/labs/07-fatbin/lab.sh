# shellcheck shell=bash disable=SC2034
STUDENT_FILES=(Makefile answers.txt)
TRACE_COMMAND=(./matmul_fat)
FORMULA='matrix product'

# try_program KIND: in its own copy of the lab, since a Makefile's rules may share a file.
try_program() (
  STARTED=()
  cd "$WORK.$1" && build "$1" "matmul_$1" || exit 0
  meanwhile inspect "matmul_$1"
  meanwhile keep_output "$1-sections" readelf -SW "matmul_$1"
  ! machine_has cuobjdump || meanwhile keep_output "$1-list" cuobjdump -lelf -lptx "matmul_$1"
  [[ $1 == fat ]] || meanwhile keep_output "$1-elsewhere" make -nB "matmul_$1" ARCH=sm_87
  meanwhile run_without_driver "$1-stub" "./matmul_$1"
  run_on_gpu "$1-gpu" main "./matmul_$1"
  catch_up
)

collect() {
  local kind kinds=(fat sass short)
  ODD_SIZE=$((101 + SEED % 40 * 2)) # The side of a matrix.
  for kind in "${kinds[@]}"; do cp -a "$WORK" "$WORK.$kind"; done
  for kind in "${kinds[@]}"; do meanwhile try_program "$kind"; done
}
