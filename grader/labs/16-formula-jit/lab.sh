# shellcheck shell=bash disable=SC2034,SC2016
STUDENT_FILES=(generate.c compile.c cache.c launch.c answers.txt)
TRACE_COMMAND=(./formula '3*x*y + sin(z)')

# make_cubin NAME CACHE [NAME=VALUE] [ARGUMENT...]: leaves NAME.cubin, and NAME.ptx if NVRTC compiled.
make_cubin() {
  local name=$1 settings=(LD_PRELOAD=./spy.so CUDALAB_SPY="$1.ptx" FORMULA_CACHE="$2")
  shift 2
  [[ ${1:-} != *=1 ]] || { settings+=("$1") && shift; }
  (($#)) || set -- sm_80 "$PLAIN"
  run_without_driver "$name" "${settings[@]}" ./formula --compile-only "$@" -o "$name.cubin"
  inspect "$name.ptx"
}

# Makes copies of the cache, in each of which every file has come to harm. Lists the files.
DAMAGE='
  for copy in cut changed emptied; do cp -R cache "$copy"; done
  for file in $(find cut -type f); do truncate -s $(($(stat -c %s "$file") / 2)) "$file"; done
  for file in $(find changed -type f); do
    printf damaged | dd of="$file" bs=1 seek=$(($(stat -c %s "$file") / 2)) conv=notrunc status=none
  done
  find emptied -type f -exec truncate -s 0 {} +
  find cache -type f'

# A second name for each damaged file sees what a reader would that had the file open.
HOLD='
  cp -R cache replaced && find replaced -type f -exec truncate -s 0 {} + && cp -Rl replaced held
  FORMULA_CACHE=replaced ./formula --compile-only sm_80 "$0" >&2
  find held -type f ! -empty'

try_other_keys() {
  make_cubin again cache
  make_cubin other-source cache sm_80 "${PLAIN/3/4}"
  make_cubin other-card cache sm_86 "$PLAIN"
  make_cubin other-option cache sm_80 --nvrtc --fmad=false "$PLAIN"
  make_cubin other-compiler cache CUDALAB_NEWER_NVRTC=1
  run_without_driver held sh -c "$HOLD" "$PLAIN"
}

try_cache() {
  local harm STARTED=()
  make_cubin own cache
  ended_well own || return 0
  keep_output undestroyed find . -name own.ptx.alive
  keep_output damage sh -c "$DAMAGE"
  meanwhile try_other_keys
  for harm in cut changed emptied; do make_cubin "$harm" "$harm"; done
  make_cubin fixed changed
  make_cubin unwritable Makefile/cache
  catch_up
  keep_output sums sh -c 'head -c 4 own.cubin | tail -c 3; echo; cksum ./*.cubin'
}

# Reading outside an empty entry usually ends in a miss, by luck. In a copy that is built with
# AddressSanitizer it does not. That copy shows the kernel's arguments too. Adds nothing where it does not build.
try_with_asan() (
  STARTED=()
  cd "$WORK.checked" && build_with_asan main formula || exit 0
  meanwhile run_with_asan main ./formula "$TYPED"
  run_without_driver checked FORMULA_CACHE=cache ASAN_OPTIONS=detect_leaks=0:symbolize=0 sh -c '
    "$@" && find cache -type f -exec truncate -s 0 {} + && "$@" 2>&1 | grep -om1 "AddressSanitizer: heap-buffer"' \
    - ./formula --plain --compile-only sm_80 x
  catch_up
)

collect() {
  local PLAIN='max(-x, 3)/sqrt(y)' TYPED
  # shellcheck source=draw.sh
  source "$GRADER/labs/16-formula-jit/draw.sh"
  ODD_SIZE=$((100003 + SEED % 997 * 4)) # Three more than a multiple of 4.
  draw_formula
  cp -a "$WORK" "$WORK.checked"
  meanwhile try_with_asan
  build build all || return 0
  compile_tool spy.so -shared -fPIC "$GRADER/labs/16-formula-jit/spy.c" -ldl

  meanwhile examine main ./formula "$TYPED"
  meanwhile run_on_gpu plain main ./formula --plain "$TYPED"
  meanwhile run_on_gpu shifted-input main ./formula --misalign z "$TYPED"
  meanwhile run_on_gpu shifted-result main ./formula --misalign result "$TYPED"
  meanwhile run_without_driver stub ./formula "$TYPED"
  meanwhile make_cubin digits digits sm_80 'x*1000.00006 + 1e-10/y'
  meanwhile try_cache
  draw_other_formula
  SIZE=3 meanwhile run_on_gpu other main ./formula "$TYPED"
}
