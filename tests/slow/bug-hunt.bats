#!/usr/bin/env bats
# What can be tested of lab 26 with no GPU. tests/gpu-bug-hunt.bats has the rest.
# shellcheck disable=SC2016 # The variables in quotes are the inner shell's.
load ../helpers
load ../bug-hunt

# drawing VARIANT CODE: runs it with that variant's draw loaded.
drawing() {
  in_grader labs eval "load_draw 26-bug-hunt $1; $2"
}

@test "a name draws the same task in every release" {
  expect_prints '5 80305 1043 26.25 exit-status rounded-down off-by-one unchecked-error' drawing ada 'echo "$RADIUS $MULTIPLIER $MODULUS $BIAS ${BUGS[*]}"'
}

@test "each symptom has the number of the promise that it breaks" {
  # shellcheck source=/dev/null
  source "$ROOT/grader/labs/26-bug-hunt/symptoms.bash"
  expect_equal "$(printf '%s\n' "${!PROMISE[@]}" | sort)" "$(printf '%s\n' "${SYMPTOMS[@]}" | sort)"
}

@test "the variants of the GPU's test draw every bug, and the task lists each among more kinds" {
  for variant in "${VARIANTS[@]}"; do bugs_of "$variant"; done | xargs -n1 | sort -u >drawn
  expect_equal "$(<drawn)" "$(drawing ada 'printf "%s\n" "${!EDIT[@]}"' | sort)"
  drawing ada 'draw_file TASK.md' | grep -oP '^\| `\K[a-z-]+' >listed
  expect_equal "$(grep -xFf drawn listed | sort)" "$(<drawn)"
  (($(wc -l <listed) > $(wc -l <drawn)))
}

@test "each bug changes the program, and no edit undoes or hides that of another symptom" {
  expect_nothing drawing ada '
    sound=$(sound_file main.cu && sound_file Makefile)
    for one in "${!EDIT[@]}"; do
      alone=$(planted "$one" <<<"$sound")
      [[ $alone != "$sound" ]] || echo "$one changes nothing"
      for other in "${!EDIT[@]}"; do
        [[ ${SYMPTOM_OF[$one]} == "${SYMPTOM_OF[$other]}" || $(sed -E "${EDIT[$other]}" <<<"$alone") != "$alone" ]] || echo "$one hides $other"
      done
    done'
}

@test "no bug draws a warning from the compiler, and each that shows with no GPU is seen until it is fixed" {
  without_gpu
  for variant in "${VARIANTS[@]}"; do
    read -ra bugs <<<"$(bugs_of "$variant")"
    lay_out "$variant" "${bugs[@]}"
    expect_grade '0 bug-a remain'
  done
  lay_out v87
  expect_grade 3
}

# symptoms_in LAB CASE: those of the traces, and racecheck's, in a case that was recorded on a GPU.
symptoms_in() {
  tar -xJf "$ROOT/tests/recordings/cuda-13.0.tar.xz" "./$2"
  in_grader grade eval "prepare_scratch; VERDICTS=\$SCRATCH/verdicts EVIDENCE=$2; judge_lab $1 $2 \$VERDICTS >/dev/null"'
    source "$GRADER/labs/26-bug-hunt/symptoms.bash"
    from_run() { jq -r "$2" "$EVIDENCE/runs/$1.json"; }
    for symptom in order bounds cleanup errors $([[ ! -f $EVIDENCE/runs/racecheck.json ]] || echo racecheck); do
      [[ $(look_for "$symptom") == absent ]] || echo "$symptom $(look_for "$symptom")"
    done' | paste -sd,
}

@test "in runs of other labs on a GPU, a mistake has its own symptom and no other" {
  expect_prints 'order shown' symptoms_in 13-streams 13-freed-in-the-producers-stream
  expect_prints 'order shown' symptoms_in 13-streams 13-input-changed-under-the-copy
  expect_prints 'bounds shown' symptoms_in 14-debugging 14-no-bounds-check
  expect_prints 'racecheck shown' symptoms_in 14-debugging 14-barrier-before-the-load
  expect_prints 'cleanup shown' symptoms_in 01-runtime-baseline 01-leak
  expect_prints 'errors shown' symptoms_in 01-runtime-baseline 01-launch-unchecked
}
