# shellcheck shell=bash disable=SC2034,SC2016
OPTIONAL=true
EXTRAS=(nvjitlink)
STUDENT_FILES=(link.c Makefile answers.txt)
TRACE_COMMAND=(./filter tap.cu)

# The grader's function and its library each multiply by a float that is drawn from the seed. A cubin that has
# those bits was made from them. Sets each as a number, and as its bits.
draw_factors() {
  local fraction=$((100001 + SEED % 100003 * 74))
  read -r FUNCTION_FACTOR LIBRARY_FACTOR < <(awk -v f="$fraction" 'BEGIN { printf "%.9f %.9f\n", 1 + f / 2^23, 2 + f / 2^22 }')
  printf -v FUNCTION_BITS %x $((0x3f800000 + fraction))
  printf -v LIBRARY_BITS %x $((0x40000000 + fraction))
}

# What the grader's users write, rightly and wrongly. Each mistake has `_SEED` in what is said of it.
write_functions() {
  local tap='extern "C" __device__ float tap(float x, int k)' body="return (x + k) * ${FUNCTION_FACTOR}F;"
  echo "$tap { $body }" >supplied.cu
  echo "typedef float real; __device__ real tap(real x, int k) { $body }" >supplied-bare.cu
  echo "/* $tap */ extern \"C\" __device__ float tap(int x, int k) { $body }" >supplied-mistyped.cu
  echo "extern \"C\" __device__ float lost_$SEED(float); $tap { return lost_$SEED(x) + k; }" >supplied-missing.cu
  # NVRTC passes asm through, so it is the linker that refuses this, with a log of some 6000 bytes.
  echo "$tap { $(printf 'asm volatile("%s;"); ' unknown{1..60} "last_$SEED") $body }" >supplied-refused.cu
}

# With a library of the grader's own, link.c is judged whatever the Makefile ships.
build_library() {
  sed "s/y\[i\] = sum;/y[i] = sum * ${LIBRARY_FACTOR}F;/" library.cu >supplied-library.cu
  keep_output supplied-library "$NVCC" -fatbin -rdc=true -gencode 'arch=compute_75,code=[compute_75,lto_75]' \
    supplied-library.cu -o supplied.fatbin
  rm supplied-library.cu
}

# For cubin.jq. The arguments are the cubin, and the bits of the two factors.
DESCRIBE='
  readelf -hsW "$1"
  od -An -v -tx4 "$1" | grep -qw "$2" && echo "Made from: function"
  od -An -v -tx4 "$1" | grep -qw "$3" && echo "Made from: library"'

# try_link NAME plain|lto CAPABILITY LIBRARY FUNCTION: after a success, the run NAME-cubin describes what it made.
try_link() {
  run_without_driver "$1" ./filter --link "${@:2}" "$1.cubin"
  ! ended_well "$1" || keep_output "$1-cubin" sh -c "$DESCRIBE" - "$1.cubin" "$FUNCTION_BITS" "$LIBRARY_BITS"
}

# try_own plain|lto: what `make plain` and `make lto` make.
try_own() {
  try_link "own-$1" "$1" 80 library.fatbin tap.cu
  if ended_well "own-$1" && machine_has cuobjdump; then meanwhile keep_output "own-$1-sass" cuobjdump -sass "own-$1.cubin"; fi
}

try_plain_links() {
  try_link old plain 75 supplied.fatbin supplied.cu
  try_link missing plain 80 supplied.fatbin supplied-missing.cu
  try_link refused plain 80 supplied.fatbin supplied-refused.cu
  try_link bare plain 80 supplied.fatbin supplied-bare.cu
  try_link mistyped plain 80 supplied.fatbin supplied-mistyped.cu
}

try_lto_links() {
  try_link lto lto 80 supplied.fatbin supplied.cu
  ended_well lto || return 0
  try_link missing-lto lto 80 supplied.fatbin supplied-missing.cu
  try_link mistyped-lto lto 80 supplied.fatbin supplied-mistyped.cu
  try_link old-lto lto 75 supplied.fatbin supplied.cu
}

try_own_library() {
  local STARTED=()
  try_own plain
  try_link own-old plain 75 library.fatbin supplied.cu
  try_link own-old-lto lto 75 library.fatbin supplied.cu
  try_link own-new plain 90 library.fatbin supplied.cu
  catch_up
}

collect() {
  machine_has nvjitlink || return 0
  draw_factors
  FORMULA=$FUNCTION_FACTOR
  write_functions
  meanwhile build_library
  # The student's library must not depend on the GPU of the machine that builds it.
  build build all ARCH=sm_90 || return 0
  catch_up
  meanwhile run_without_driver stub ./filter supplied.cu
  try_link plain plain 80 supplied.fatbin supplied.cu
  ended_well plain || return 0
  # The names are there whether the libraries are linked dynamically or statically, or opened with dlopen.
  meanwhile keep_output releases grep -aoE 'nvrtcDestroyProgram|nvJitLinkDestroy' filter
  meanwhile try_plain_links
  meanwhile try_lto_links
  try_own lto
  ended_well own-lto || return 0
  meanwhile examine main ./filter supplied.cu
  meanwhile try_own_library
}
