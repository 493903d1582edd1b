# shellcheck shell=bash
# Builds the two programs that read traces, on first use. They need no CUDA toolkit.
#
#   validate   finds mistakes, for `diagnose` and the grader
#   timeline   prepares what `cudalab trace` shows

# shellcheck source=yajl.sh
source "$GRADER/lib/yajl.sh"

# build_reader OUTPUT SOURCE...: with the model, and the part of the validator that reads a trace.
build_reader() {
  "${CC:-cc}" -std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra -Werror -I"$GRADER/model" -I"$GRADER/validator/trace" \
    -o "$@" "$GRADER"/{model,validator/trace}/*.c "${YAJL[@]}" -lm
}

build_validate() {
  build_reader "$1/validate" -I"$GRADER/validator" "$GRADER"/validator/{,rules/}*.c
}

build_timeline() {
  build_reader "$1/timeline" "$GRADER"/views/trace/*.c
}

build_with_yajl() {
  yajl_flags || die "the JSON library yajl is not installed, and traces are read with it." "Run \`cudalab setup\`."
  "build_$1" "$2"
}

# reader validate|timeline: prints the program's path. A command that has a scratch folder looks for it only once.
reader() {
  local LC_ALL=C digest folder path found=/dev/null
  [[ -z ${SCRATCH:-} ]] || found=$SCRATCH/$1.path
  if IFS= read -r path 2>/dev/null <"$found"; then echo "$path" && return; fi
  require "${CC:-cc}" flock
  digest=$(cat "$GRADER"/{model/*,validator/{,*/}*.[ch],views/trace/*.[ch],lib/readers.sh} | cksum)
  folder=$(cache_folder)/$1-${digest%% *} || exit
  built_once "$folder" build_with_yajl "$1"
  echo "$folder/$1" | tee -a "$found" # Appended, since others may be reading the first line.
}
