# shellcheck shell=bash disable=SC2034
STUDENT_FILES=(main.c answers.txt)
TRACE_COMMAND=(./defuse)
FORMULA='in0 2 * 1 +'
OPTIONAL=true

drawn_header() {
  local name parameters=''
  for name in "${PARAMETER_ORDER[@]}"; do parameters+="${parameters:+, }${PARAMETER_TYPES[$name]} $name"; done
  for name in ENTRY CODE THREADS PLUGIN_NUMBER PLUGIN_WHEN TICK_THREADS TICK_BYTES; do echo "#define $name ${!name}"; done
  for name in "${!WIRE[@]}"; do echo "#define WIRE_${name}0 ${WIRE[$name]}U"; done
  echo "#define LEVEL (($LEVEL_TYPE)$LEVEL)"
  echo "#define PARAMETERS $parameters"
  echo "#define PLUGIN_WORD \"$PLUGIN_WORD\""
}

# draw_programs VARIANT FOLDER: builds the bomb there. Its sources never are.
draw_programs() (
  load_draw 25-bomb "$1"
  targets=() libraries=(-ldl) sources=$(mktemp -d "$SCRATCH/bomb.XXXXXX")
  for number in "${SASS[@]}"; do targets+=(-gencode "arch=compute_$number,code=sm_$number"); done
  for number in "${PTX[@]}"; do targets+=(-gencode "arch=compute_$number,code=compute_$number"); done
  [[ $NEEDED == none ]] || libraries+=('-Wl,--no-as-needed' -L"$CUDA_LIB" -l"${NEEDED#lib}")
  cp "$LAB_GRADER"/{bomb.c,kernels.cu} "$sources"
  drawn_header >"$sources/drawn.h"
  (cd "$sources" && "$NVCC" -fatbin -Wno-deprecated-gpu-targets "${targets[@]}" kernels.cu -o bomb.fatbin &&
    "${CC:-cc}" -O2 -s -isystem "$CUDA_INCLUDE" bomb.c -o bomb -Xlinker -rpath -Xlinker "$CUDA_LIB" "${libraries[@]}") &&
    mv -f "$sources"/bomb{,.fatbin} "$2"
)

collect() {
  build build defuse || return 0
  meanwhile run_without_driver stub ./defuse
  meanwhile inspect defuse
  machine_has gpu || return 0
  draw_programs "$VARIANT" "$WORK" || give_up "The bomb could not be built."
  meanwhile examine main ./defuse
  meanwhile examine_arguments main ./defuse
}
