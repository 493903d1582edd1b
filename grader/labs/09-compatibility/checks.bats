#!/usr/bin/env bats
# The checks of lab 09. One that can cause another to fail comes before it.
# shellcheck disable=SC2016 # The variables in single quotes are jq's.
load ../../bats/load

# The table is the course's own work. It fails to build only where the toolkit does not know the GPU,
# or no newer one.
needs_table() {
  [[ $(from_run table ended_well) != true ]] || return 0
  needs cuda-12.8
  conclude not_graded '' "This toolkit cannot make the lab's builds for $(jq -r .arch "$EVIDENCE/machine.json"): $(from_run table 'said | split("\n")[0]')"
}

# said_of OUTPUT BUILD: what probe printed about a build.
said_of() {
  sed -nE "s/^$2\\.[a-z]+ +//p" <<<"$1"
}

# observed WITH WITHOUT: run, jit or error, from what it said with and without the JIT.
observed() {
  case $1/$2 in
    all*/all*) echo run ;;
    all*/error*) echo jit ;;
    error*/error*) echo error ;;
    *) echo nothing ;;
  esac
}

@test "your source files are there, and are text" {
  check files
  assert_usable
}

@test "release.fatbin has SASS for each customer's GPU" {
  check customers worth 3
  needs files
  assert_built release
  assert_made release.fatbin
  needs_table
  needs_to_read a.fatbin
  assert_images release.fatbin twice 'card_without_sass("release.fatbin"; [75, 86, 89])'
  needs cuda-12.8
  assert_images release.fatbin twice 'card_without_sass("release.fatbin"; [120])'
}

@test "it runs on every other GPU, and on those to come" {
  check others worth 2
  needs customers
  assert_images release.fatbin twice 'stranded_card("release.fatbin"; known_cards + [future_card])'
}

@test "it holds no more than it must" {
  check small worth 1
  needs others
  assert_images release.fatbin twice 'select((targets("sass") | length) > 3 or (targets("ptx") | length) > 1)
    | finding("too-many-images"; "expected at most three cubins and one PTX in release.fatbin, found \(contents).";
        "Can two GPUs share a cubin? Does one PTX serve all the GPUs that another does?")'
}

@test "every element is right on this GPU" {
  check result worth 2
  needs gpu others
  needs_code_for_card release.fatbin twice
  assert_ran_to_the_end release-gpu
  assert_no_finding result release-gpu
}

@test "answers.txt can be read" {
  check answers
  assert_answers_readable
}

@test "answer: run, JIT or error for builds a to f" {
  check table worth 3
  needs files
  needs_table
  needs_to_read a.fatbin
  for kind in a b c d e f; do
    read -r outcome holds < <(from_images "$kind.fatbin" twice '"\(outcome($card)) For an sm_\($card) GPU it holds \(contents)."')
    assert_answer "build_$kind" "$outcome" "what the GPU does with $kind.fatbin" "$holds Go through \"Run, JIT or error\" in the lesson."
  done
}

@test "answer: build g" {
  check version worth 1
  assert_concept "What is not promised" build_g
}

@test "the GPU does as you predicted, seven times" {
  check confirmed worth 2
  needs jit files
  after table version
  needs_table
  assert_answered build_{a..g}
  with_jit=$(from_run with-jit .stdout) without_jit=$(from_run without-jit .stdout)
  for kind in a b c d e f g; do
    with=$(said_of "$with_jit" "$kind") without=$(said_of "$without_jit" "$kind")
    outcome=$(observed "$with" "$without")
    said="With the JIT: $with. Without it: $without."
    # A GPU that breaks the rules, say because ARCH names another one, is not the student's doing.
    [[ $outcome != nothing && (! -s $EVIDENCE/artifacts/$kind.fatbin.ptx || $outcome == "$(from_images "$kind.fatbin" twice 'outcome($card)')") ]] ||
      conclude not_graded '' "Build $kind did not behave here as it does on a working $(jq -r .arch "$EVIDENCE/machine.json") GPU. $said Try \`cudalab doctor\`."
    assert_answer "build_$kind" "$outcome" "what this GPU did with build $kind" "Run \`make table\`, and compare its two halves."
  done
}

@test "answer: the symbol behind cuMemAlloc" {
  check symbol worth 1
  needs files
  needs_table
  assert_answer alloc_symbol "$(from_run symbols '.stdout | capture("(?<name>cuMemAlloc\\w*)").name')" \
    "the name that probe imports" "Run \`make probe\`, then \`nm -uD probe | grep cuMemAlloc\`."
}

@test "answer: a program after a driver update" {
  check update worth 1
  assert_concept "The promise, and how it is kept" libcuda_after_update update_reason
}

@test "answer: the version that nvidia-smi prints" {
  check smi worth 1
  assert_concept "Two version numbers" smi_meaning
}

@test "answer: NVIDIA's three kinds of compatibility" {
  check terms worth 3
  assert_concept "Three kinds of compatibility" old_program newer_minor_with_sass newer_minor_with_ptx newer_major
}
