# shellcheck shell=bash
# Lays a student's files over an untouched copy of the lab. The originals are only ever read.

# shellcheck source=labs.sh
source "$GRADER/lib/labs.sh"
# shellcheck source=left-out.sh
source "$GRADER/lib/left-out.sh"

# misnamed_twin PATH: prints the name of a file beside it that was probably meant, if there is one.
misnamed_twin() {
  local name=${1##*/}
  find "${1%/*}" -maxdepth 1 \( -iname "$name" -o -iname "$name.txt" \) -printf '%f' -quit 2>/dev/null || true
}

is_binary() {
  LC_ALL=C grep -qaP '[\x00-\x08\x0e-\x19]' "$1"
}

# copy_text FROM TO FILE: prints a cause and a reason if what it holds cannot be used.
copy_text() {
  as_text "$1/$3" >"$2/$3"
  if is_binary "$2/$3"; then
    echo "binary-file $3 is binary, not text (did a build write over it?)"
    : >"$2/$3"
  elif ! grep -q '[^[:space:]]' "$2/$3"; then
    echo "empty-file $3 is empty"
  fi
}

# take_file FROM TO FILE: copies it as text from one folder to the other, or prints a cause and why it cannot be used.
take_file() {
  local name=$3 twin
  case $(file_state "$1/$name") in
    missing)
      twin=$(misnamed_twin "$1/$name")
      echo "missing-file $name is missing${twin:+ (there is a $twin, but the name must match exactly)}"
      ;;
    unreadable) echo "unreadable-file $name is not a file that can be read" ;;
    huge) echo "huge-file $name is larger than $FILE_BYTES bytes" ;;
    *) copy_text "$@" ;;
  esac
}

# notice TEXT: within take_files.
notice() {
  NOTICES+=$1$'\n'
}

# take_own_files FROM PATH...: they are made older than the rest, so that make builds anew any that a
# build left, and never builds one of the lab's files from them.
take_own_files() {
  local path binaries=()
  (($# > 1)) || return 0
  for path in "${@:2}"; do
    [[ $path != */* ]] || mkdir -p "$WORK/${path%/*}"
    as_text "$1/$path" >"$WORK/$path"
    is_binary "$WORK/$path" || continue
    rm "$WORK/$path"
    binaries+=("$path")
  done
  find "$WORK" -mindepth 1 -exec touch -d '1 hour ago' {} +
  ((${#binaries[@]} == 0)) || notice "Not used: $(listing "${binaries[@]}"). It is binary, not text."
}

# has_own_build LAB FROM: whether the student has changed a Makefile that is theirs to change.
has_own_build() {
  is_student_file Makefile && [[ $(file_state "$2/Makefile") == usable ]] && was_changed "$1" "$2" Makefile "$VARIANT"
}

# excuse_missing LAB FROM FILE OWN_FILE...: succeeds, with a notice, if the lab can do without that file.
excuse_missing() {
  local own moved=false
  [[ $3 != answers.txt && ! -e $2/$3 && ! -L $2/$3 && -z $(misnamed_twin "$2/$3") ]] || return 1
  printf -v own '%s\n' "${@:4}"
  has_own_build "$1" "$2" || own=''
  [[ $own != *"/$3"$'\n'* ]] || moved=true
  if ! $moved && needs_no_edit "$1" "$3"; then
    skeleton_of "$1" "$3" "$VARIANT" >"$WORK/$3"
    notice "$3 is missing. The lab needs no change to it, so the course's is used."
  elif [[ $own == *".${3##*.}"$'\n'* ]]; then
    notice "$3 is missing, so your Makefile has to build the lab from your other files."
  else
    return 1
  fi
}

# note_unbuilt OWN_FILE...: the course's Makefile reaches a source only through one that names it.
note_unbuilt() {
  local path unbuilt=()
  for path; do
    [[ $path =~ \.(c|cc|cpp|cxx|cu)$ && -f $WORK/$path ]] || continue
    grep -rqF -e "${path##*/}\"" -e "${path##*/}>" "$WORK" || unbuilt+=("$path")
  done
  ((${#unbuilt[@]})) || return 0
  local remedy="This lab is always built by the course's Makefile, so #include what you need from ${STUDENT_FILES[0]}."
  ! is_student_file Makefile || remedy="Add what you need to the Makefile."
  notice "Nothing builds or includes $(listing "${unbuilt[@]}"). $remedy"
}

# tell_of_other_variant LAB FROM: a line that was lost from answers.txt would make right answers wrong.
tell_of_other_variant() {
  local wanted
  wanted=$(workspace_variant "${2%/labs/*}")
  [[ -n $wanted && $wanted != "$VARIANT" ]] || return 0
  echo "This is graded as $(variant_in_words "$VARIANT"), but your workspace is on variant '$wanted'. If answers.txt has lost its line \
\`variant: $wanted\`, put that back. Otherwise \`cudalab reset $((10#${1%%-*}))\` starts the lab on your variant."
}

# take_files LAB FROM: fills $WORK, and sets VARIANT. Writes problems.txt, notices.txt, answers.txt and variant in $EVIDENCE.
take_files() {
  local file folder problem own listing searching NOTICES=''
  exec {listing}< <(own_files "$1" "$2")
  mkdir -p "$WORK" "$EVIDENCE"/{runs,artifacts}
  cp -r --no-preserve=mode "$COURSE/common" "$WORK/../.."
  touch "$EVIDENCE"/{problems,answers}.txt
  VARIANT=$(lab_variant "$2")
  echo "$VARIANT" >"$EVIDENCE/variant"
  {
    left_out "$1" "$2"
    tell_of_other_variant "$1" "$2"
  } >"$EVIDENCE/notices.txt" &
  searching=$!
  mapfile -t -u "$listing" own
  exec {listing}<&-
  take_own_files "$2" "${own[@]}"
  for file in $(lab_files "$1"); do
    [[ $file != */* ]] || mkdir -p "$WORK/${file%/*}"
    if ! is_student_file "$file"; then
      skeleton_of "$1" "$file" "$VARIANT" >"$WORK/$file"
      [[ ! -f $2/$file ]] || cmp -s "$2/$file" "$WORK/$file" || ! was_changed "$1" "$2" "$file" "$VARIANT" ||
        notice "Your $file differs from the course's, and was not used. This lab grades: ${STUDENT_FILES[*]}."
    elif ! excuse_missing "$1" "$2" "$file" "${own[@]}"; then
      folder=$WORK
      [[ $file != answers.txt ]] || folder=$EVIDENCE
      problem=$(take_file "$2" "$folder" "$file")
      [[ -z $problem ]] || echo "$file $problem" >>"$EVIDENCE/problems.txt"
    fi
  done
  ((${#own[@]} == 0)) || has_own_build "$1" "$2" || note_unbuilt "${own[@]}"
  wait "$searching"
  printf %s "$NOTICES" >>"$EVIDENCE/notices.txt"
}

sources_are_usable() {
  ! grep -qv '^answers.txt ' "$EVIDENCE/problems.txt"
}
