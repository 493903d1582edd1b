# shellcheck shell=bash
# Lets `watch` judge new answers on the evidence that it already has. CUDALAB_LAST_EVIDENCE names a
# folder of its own, which holds one lab's, with its ledgers and findings.
# Nothing is reused for other people's work.

# Of all that the entered lab's evidence and findings are made from. answers.txt is not in $WORK.
evidence_key() {
  {
    echo "$LAB_GRADER $TOOLS $SEED $VARIANT"
    cat "$SCRATCH/machine.json" "$LAB_GRADER/lab.sh" "$GRADER"/{bats/rules/*,validator/{,*/}*.[ch]}
    cd "$WORK/../.." && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
  } | digest
}

# reuse_evidence LAB: fills $EVIDENCE, or fails. An instructor's collect() might read the answers.
reuse_evidence() {
  [[ -n ${CUDALAB_LAST_EVIDENCE:-} && -z ${CUDALAB_SANDBOX:-} ]] && ! is_own_lab "$1" || return
  evidence_key >"$EVIDENCE/key"
  cmp -s "$EVIDENCE/key" "$CUDALAB_LAST_EVIDENCE/key" && cp -r "$CUDALAB_LAST_EVIDENCE"/{runs,artifacts,findings.tsv} "$EVIDENCE"
}

# keep_for_reuse FOLDER: one that grade_lab has filled. What the machine may have spoilt is not kept.
keep_for_reuse() {
  [[ -f $1/evidence/key ]] && ! cmp -s "$1/evidence/key" "$CUDALAB_LAST_EVIDENCE/key" || return 0
  rm -rf "${CUDALAB_LAST_EVIDENCE:?}"/{key,runs,artifacts,findings.tsv}
  [[ -s $1/result.json ]] && ! was_disturbed "$1" && ! grep -qE '"cause": "(machine|broken-compiler)"' "$1/result.json" || return 0
  cp -r "$1"/{evidence/artifacts,verdicts/{evidence/runs,findings.tsv}} "$CUDALAB_LAST_EVIDENCE" &&
    cp "$1/evidence/key" "$CUDALAB_LAST_EVIDENCE"
}
