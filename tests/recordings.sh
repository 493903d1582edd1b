# shellcheck shell=bash
# Evidence that was collected on a real GPU, so that a machine without one can test how it is judged.
# A set is recordings/NAME.tar.xz, and NAME.json about it. `programs` holds the traces of tests/programs/.
# The others have a folder for each case of the corpus.
#
# A recording is stale once something that made it has changed. Rules, checks, expectations, other
# cases, and the comments and layout of the grader's own code did not make it.

RECORDINGS=$COURSE/tests/recordings

# The last one has the most evidence.
recording_sets() {
  local file
  for file in "$RECORDINGS"/cuda-*.json; do basename "$file" .json; done | sort -V
}

# code_of FILE...: what they say to a compiler or a shell.
code_of() {
  local file
  for file; do
    case $file in
      *.[ch] | *.cu | *.def) "${CC:-cc}" -x c -w -fpreprocessed -dD -E -P "$file" ;;
      *) grep -vE '^\s*#' "$file" ;;
    esac
  done | tr -d '\\[:space:]'
}

recorder_digest() (
  LC_ALL=C
  cd "$GRADER" && code_of model/* recorder/{,*/}*.* tools/symbols lib/places.{sh,jq} | digest
)

# Of all that collects every lab's evidence.
collector_digest() (
  LC_ALL=C
  cd "$GRADER" || exit
  { recorder_digest && cat ../common/* && code_of tools/{inspect,{compare,formula,junk}.c,marks.h} lib/{{collect,examine}.sh,quiet.awk,pack.jq}; } | digest
)

# case_digest FOLDER LAB COLLECTOR_DIGEST: of a case that lay_out_cases has laid out.
case_digest() (
  LC_ALL=C
  { echo "$3" && code_of "$GRADER/labs/$2"/*.{sh,c} && cd "$1/labs" && find . -type f -print0 | sort -z | xargs -0 sha256sum; } | digest
)

# program_digest SOURCE RECORDER_DIGEST
program_digest() {
  local headers=("$COURSE"/{tests/programs/programs.h,common/check_{driver,runtime}.h})
  [[ $1 == *.cu ]] || headers=()
  { echo "$2" && cat "$1" "${headers[@]}"; } | digest
}

# warn_of_stale NAME...
warn_of_stale() {
  (($# == 0)) || echo "warning: $# recordings are stale, such as $1. Run \`make recordings\` on a GPU." >&2
}

# open_recordings SET FOLDER
open_recordings() {
  [[ $1 != */* ]] || { cp -r "$1" "$2" && return; } # A folder that --keep filled.
  [[ -f $RECORDINGS/$1.json ]] || die "there are no recordings named '$1'. Make them with \`make recordings\` on a GPU."
  mkdir -p "$2" && tar -xJf "$RECORDINGS/$1.tar.xz" -C "$2"
}

# keep_recordings SET FOLDER MACHINE_JSON
keep_recordings() {
  mkdir -p "$RECORDINGS"
  tar -C "$2" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner -cJf "$RECORDINGS/$1.tar.xz" .
  jq --arg date "$(date -u +%F)" '{gpu, driver, toolkit, accesses: (.missing.accesses == null), $date}' "$3" >"$RECORDINGS/$1.json"
  echo "Recorded tests/recordings/$1"
}
