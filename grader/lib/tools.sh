# shellcheck shell=bash
# Finds the toolkit, and builds the grader's C tools for it on first use. They go into the user's
# cache, so the course itself may be read-only.

# shellcheck source=readers.sh
source "$GRADER/lib/readers.sh"
# shellcheck source=nvcc.sh
source "$GRADER/lib/nvcc.sh"
# shellcheck source=accesses.sh
source "$GRADER/lib/accesses.sh"

# Sets NVCC, CUDA_INCLUDE and CUDA_LIB. Fails when there is no toolkit.
find_toolkit() {
  { read -r NVCC && read -r CUDA_INCLUDE && read -r CUDA_LIB; } < <(sh "$COURSE/common/toolkit.sh" all) || return
  [[ :$PATH: == *":${NVCC%/*}:"* ]] || PATH=${NVCC%/*}:$PATH
}

require_toolkit() {
  find_toolkit || die "no CUDA toolkit (nvcc) was found, and the labs cannot be built without one." \
    "Set CUDA_HOME to yours, or run \`cudalab setup\` to install one. It needs neither root nor a GPU."
}

# Prints the toolkit's version as the driver API counts: 13000 for 13.0.
toolkit_version() {
  sed -n 's/^#define CUDA_VERSION \([0-9]*\).*/\1/p' "$CUDA_INCLUDE/cuda.h"
}

# built_once FOLDER COMMAND...: makes the folder, whole or not at all, unless it is there.
# The command gets the folder to fill as its last argument.
built_once() {
  [[ ! -d $1 ]] || return 0
  progress "Building the grader's tools (first use only)"
  (
    flock 9
    [[ ! -d $1 ]] || exit 0
    rm -rf "$1.new" && mkdir "$1.new" && "${@:2}" "$1.new" >&2 && mv "$1.new" "$1"
  ) 9>"$1.lock" || die "the grader's own tools did not build, for the reason above."
  progress
}

# compile_tool OUTPUT ARGUMENT...
compile_tool() {
  "${CC:-cc}" -std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra -Werror -I"$COURSE/common" \
    -isystem "$CUDA_INCLUDE" -o "$@"
}

# Sets CUPTI_INCLUDE and CUPTI_LIB. NVIDIA's installer may put it under extras/.
find_cupti() {
  local extras=${NVCC%/bin/*}/extras/CUPTI
  CUPTI_INCLUDE=$CUDA_INCLUDE CUPTI_LIB=$CUDA_LIB
  [[ -f $CUPTI_INCLUDE/cupti.h ]] || CUPTI_INCLUDE=$extras/include CUPTI_LIB=$extras/lib64
  [[ -f $CUPTI_INCLUDE/cupti.h && -e $CUPTI_LIB/libcupti.so ]]
}

# compile_recorder OUTPUT ARGUMENT...: a library, unless the arguments have -r.
compile_recorder() {
  local link=(-shared -L"$CUDA_LIB/stubs" -lcuda -ldl -lpthread)
  [[ $2 != -r ]] || link=(-nostdlib)
  find_cupti && compile_tool "$1" -fPIC -fvisibility=hidden -I"$GRADER/model" -I"$GRADER/recorder" \
    -isystem "$CUPTI_INCLUDE" "${@:2}" "${link[@]}"
}

# recorder.o is the part that accesses.so shares.
compile_tracer() {
  compile_recorder "$1/recorder.o" -r "$GRADER"/{model,recorder}/*.c &&
    compile_recorder "$1/tracer.so" "$GRADER"/recorder/cupti/*.c "$1/recorder.o" \
      -L"$CUPTI_LIB" -Xlinker -rpath -Xlinker "$CUPTI_LIB" -lcupti
}

# is_source_error LOG: and not a full disk or a killed compiler, which another try may get past.
is_source_error() {
  grep -qE ':[0-9]+: error: |\.h: No such file|undefined reference' "$1"
}

# Leaves no tracer.so where the toolkit has no CUPTI, or is too old or too new for the recorder.
# In that case tracer.log has the compiler's words.
build_tracer() {
  find_cupti || return 0
  compile_tracer "$1" 2>"$1/tracer.log" || is_source_error "$1/tracer.log" || { cat "$1/tracer.log" && return 1; }
}

# error_table [DESCRIBER]: prints the toolkit's errors and the course's advice, as one JSON document.
error_table() {
  {
    [[ -z ${CUDA_INCLUDE:-} ]] || grep -hsE '^ *(CUDA_|cuda|NVRTC_)(ERROR|Error|SUCCESS|Success)\w* *= *[0-9]' \
      "$CUDA_INCLUDE"/{cuda.h,driver_types.h,nvrtc.h} || true
    [[ ! -x ${1:-} ]] || "$1"
    cat "$GRADER"/advice/*.txt
  } | jq -Rs -L "$GRADER/advice" 'include "advice"; parse_error_table'
}

# labs_files PATTERN: the files with such a name in each lab's folder in grader/labs/. A NUL ends each.
labs_files() {
  local home file
  for home in "${HOMES_OF_LABS[@]}"; do
    # shellcheck disable=SC2231 # It is a pattern.
    for file in "$home"/grader/labs/*/$1; do [[ ! -f $file ]] || printf '%s\0' "$file"; done
  done
}

build_checkers() {
  local reference references lab
  mapfile -td '' references < <(labs_files reference.c)
  compile_tool "$1/compare.o" -c "$GRADER/tools/compare.c" &&
    compile_tool "$1/compare" "$1/compare.o" "$GRADER/tools/formula.c" || return
  for reference in "${references[@]}"; do
    lab=${reference%/*}
    compile_tool "$1/compare-${lab##*/}" -I"$GRADER/tools" "$1/compare.o" "$reference" -lm || return
  done
}

build_runner() {
  compile_tool "$1/limit" "$GRADER"/tools/{limit,sandbox/{box,files,usage}}.c &&
    compile_tool "$1/enter" "$GRADER/tools/sandbox/enter.c" && compile_tool "$1/slot" "$GRADER/tools/slot.c" &&
    compile_tool "$1/junk.so" -shared -fPIC -fno-builtin "$GRADER/tools/junk.c" && cp "$GRADER"/tools/{inspect,symbols} "$1"
}

build_probes() {
  mkdir "$1/stub" && ln -s "$CUDA_LIB/stubs/libcuda.so" "$1/stub/libcuda.so.1" &&
    compile_tool "$1/card" "$GRADER/tools/card.c" -ldl &&
    compile_tool "$1/trial" "$GRADER/tools/trial.c" -L"$CUDA_LIB/stubs" -lcuda &&
    { "$NVCC" --list-gpu-code >"$1/targets" 2>/dev/null || true; } &&
    compile_tool "$1/describe" "$GRADER/tools/describe.c" -L"$CUDA_LIB" -lcudart_static -ldl -lpthread -lrt &&
    error_table "$1/describe" >"$1/errors.json" && rm "$1/describe"
}

build_tools() {
  local part job jobs=() status=0
  for part in tracer checkers runner probes; do
    "build_$part" "$1" &
    jobs+=("$!")
  done
  for job in "${jobs[@]}"; do wait "$job" || status=1; done
  return $status
}

# Sets TOOLS to a folder with the tools, built from today's sources for this toolkit.
prepare_tools() {
  local LC_ALL=C digest sources # The locale orders the files.
  mapfile -td '' sources < <(labs_files '*.[ch]')
  require jq make "${CC:-cc}" readelf nm flock iconv
  require_toolkit
  digest=$({
    echo "$NVCC $CUDA_LIB" "$CUDA_LIB"/libcupti.so.* "${sources[@]##*/grader/labs/}"
    cat "$GRADER"/{recorder,recorder/*,tools,tools/*}/*.[ch] "${sources[@]}" "$GRADER"/{model/*,recorder/*/*.cu,tools/{inspect,symbols}} \
      "$GRADER"/{advice/*.txt,advice/advice.jq,lib/{tools,accesses}.sh} \
      "$COURSE/common/lab.h" "$CUDA_INCLUDE/cuda.h"
  } | cksum)
  CACHE=$(cache_folder) TOOLS_DIGEST=${digest%% *}
  export TOOLS=$CACHE/tools-$TOOLS_DIGEST
  built_once "$TOOLS" build_tools
}
