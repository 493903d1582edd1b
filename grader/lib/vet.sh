# shellcheck shell=bash
# Finds the mistakes in a lab's own scripts that would otherwise show only on a GPU. Needs labs.sh.

# The commands whose arguments are checked too.
VETTED_COMMANDS=(check needs after despite machine_has)

feature_names() {
  sed -n '/^gpu_problem as /,/ as .features$/s/^    "\?\([a-z0-9_.-]*\)"\?: .*/\1/p' "$GRADER/lib/machine.jq"
}

# functions_in FILE...
functions_in() {
  { grep -hoE '^\s*function\s+[[:alnum:]_-]+|^[^#]*[[:alnum:]_-]\s*\(\s*\)' /dev/null "$@" || true; } |
    sed -E 's/\s*\(\s*\)$//; s/.*[^[:alnum:]_-]//'
}

# as_bash FILE: with each test of bats as a group of commands.
as_bash() {
  sed -E 's/^\s*@test\s.*\s\{/{ @@ test;/' "$1"
}

# mark_commands FILE KNOWN...: prints the file as bash reads it, a command on each line, and runs none of it.
# @@ stands before each command that is unknown or vetted. An alias is expanded where a command stands, and
# nowhere else, so the file's every other word gets one.
mark_commands() (
  text=$(as_bash "$1")
  printf -v known ' %s ' "${@:2}" run load skip
  mapfile -t words < <(grep -oE '[A-Za-z_][A-Za-z0-9_-]*' <<<"$text" | sort -u)
  # shellcheck disable=SC2046 # The caller's functions are no part of what the script can call.
  unset -f $(compgen -A function)
  aliases=('meanwhile=meanwhile ')
  for word in "${words[@]}"; do
    [[ $known == *" $word "* || $word == bats_* ]] || type -t -- "$word" >/dev/null || aliases+=("$word=@@ $word")
  done
  for word in "${VETTED_COMMANDS[@]}"; do aliases+=("$word=@@ $word"); done
  shopt -s extglob
  set -o posix # That has aliases expanded, within $(...) too.
  alias -- "${aliases[@]}"
  eval "whole_file() { :"$'\n'"$text"$'\n}' 2>/dev/null && declare -f whole_file
)

# syntax_fault FILE: prints bash's first complaint, as LINE: TEXT.
syntax_fault() {
  as_bash "$1" | { bash -O extglob -n 2>&1 || true; } | sed -nE '1s/^bash: line //p'
}

# vet_script FILE KIND PUBLIC_FILE... -- OTHER_FILE...: prints a line for each mistake. KIND is what to call the
# functions of the public files. The others' functions may be called too, and are never suggested.
vet_script() {
  local file=$1 kind=$2 public=() fault names others
  shift 2
  until [[ $1 == -- ]]; do public+=("$1") && shift; done
  fault=$(syntax_fault "$file")
  [[ -z $fault ]] || { echo "$file:$fault" && return; }
  mapfile -t names < <(functions_in "${public[@]}" "$file")
  mapfile -t others < <(functions_in "${@:2}")
  mark_commands "$file" "${names[@]}" "${others[@]}" |
    FILE=$file KIND=$kind NAMES="${names[*]}" FEATURES=$(feature_names) awk -f "$GRADER/lib/distance.awk" -f "$GRADER/lib/vet.awk"
}

# vet_files LAB: that lab.sh says what it must, of files that the lab has.
vet_files() (
  unset STUDENT_FILES TRACE_COMMAND
  unset -f collect
  load_lab "$1"
  for name in STUDENT_FILES TRACE_COMMAND; do
    [[ -v $name ]] || echo "$LAB_GRADER/lab.sh: it does not set $name."
  done
  declare -F collect >/dev/null || echo "$LAB_GRADER/lab.sh: it has no function collect."
  files=$'\n'$(lab_files "$1")$'\n'
  for name in "${STUDENT_FILES[@]}"; do
    [[ $files == *$'\n'"$name"$'\n'* ]] || echo "$LAB_GRADER/lab.sh: STUDENT_FILES has $name, which is no source file in $LAB_SOURCES."
  done
  for name in $files; do { skeleton_of "$1" "$name" >/dev/null || true; } 2>&1; done
)

# lab_mistakes LAB: prints a line for each.
lab_mistakes() {
  local mistakes files
  locate_lab "$1"
  mapfile -t files < <(lab_files "$1")
  mistakes=$(grep -ls $'\r$' "$LAB_GRADER"/{*.{sh,bash,bats,jq,c,h},hints.md} "${files[@]/#/"$LAB_SOURCES/"}" |
    sed 's/$/: it has Windows line ends (CRLF). Save it with LF./') || true
  [[ -n $mistakes ]] || mistakes=$(
    vet_script "$LAB_GRADER/lab.sh" verb "$GRADER"/lib/{collect,examine,machine}.sh -- "$GRADER"/{lib,labs/*}/*.sh "$LAB_GRADER"/*.sh
    vet_script "$LAB_GRADER/checks.bats" assertion "$GRADER"/bats/*.bash -- "$GRADER"/labs/*/*.bash "$LAB_GRADER"/*.{sh,bash}
  )
  if [[ -n $mistakes ]]; then echo "$mistakes"; else vet_files "$1"; fi
}

# vet_labs LAB...: ends the command if one of them has a mistake.
vet_labs() {
  local lab mistakes
  for lab; do
    mistakes=$(lab_mistakes "$lab")
    [[ -z $mistakes ]] || die "the lab $lab itself has a mistake, so nothing was done." "$mistakes"
  done
}

# vet_own_labs LAB...: the course's own are vetted by its tests.
vet_own_labs() {
  local lab
  for lab; do
    locate_lab "$lab"
    [[ $LAB_HOME == "$COURSE" ]] || vet_labs "$lab"
  done
}
