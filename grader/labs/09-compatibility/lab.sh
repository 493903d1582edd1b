# shellcheck shell=bash disable=SC2034,SC2030,SC2031
STUDENT_FILES=(Makefile answers.txt)
TRACE_COMMAND=(./probe release.fatbin)
FORMULA='in0 2 *'

BUILDS=({a,b,c,d,e,f}.fatbin g.ptx)

# Builds the skeleton in $TABLE_WORK. Leaves what it built there, and its evidence in $TABLE.
make_table() (
  WORK=$TABLE_WORK EVIDENCE=$TABLE/evidence
  mkdir -p "$EVIDENCE"/{runs,artifacts} && cd "$WORK" || exit
  build table probe builds || exit
  inspect "${BUILDS[@]}"
  keep_output symbols nm -uD probe
)

# The table is the question, so no file of the student's has a part in it. It is therefore built only once
# for a toolkit and a GPU.
fetch_table() {
  local kept
  write_skeleton 09-compatibility "$TABLE_WORK"
  cp -r --no-preserve=mode "$COURSE/common" "$TABLE/work"
  kept=$CACHE/table-$({
    echo "$TOOLS_DIGEST $ARCH ${CC:-} ${NVCC_CCBIN:-} ${NVCC_PREPEND_FLAGS:-} $(command -v cuobjdump)"
    cat "$TABLE"/work/{common,labs/*}/* "$LAB_GRADER/lab.sh" "$GRADER"/lib/{collect.sh,pack.jq}
  } | digest)
  if [[ -d $kept ]]; then
    cp -r "$kept/." "$TABLE"
  elif make_table && grep -qs -e STO_ENTRY "$TABLE/evidence/artifacts/a.fatbin.ptx"; then
    { cp -r "$TABLE" "$kept.$BASHPID" && mv -T "$kept.$BASHPID" "$kept"; } 2>/dev/null || rm -rf "$kept.$BASHPID"
  fi
  cp -r "$TABLE/evidence/." "$EVIDENCE"
  [[ -f $EVIDENCE/runs/symbols.json ]] && cp "$TABLE_WORK/probe" "$WORK"
}

# run_table NAME [SETTING...]: in the table's own folder, which the student's Makefile does not see.
run_table() (
  WORK=$TABLE_WORK SIZE=$EVEN_SIZE
  cd "$WORK" && run_on_gpu "$1" plain "${@:2}" ./probe "${BUILDS[@]}"
)

collect() {
  TABLE=${RUNS%/*}/table TABLE_WORK=$TABLE/work/labs/09-compatibility
  if fetch_table; then
    meanwhile run_table with-jit
    meanwhile run_table without-jit CUDA_DISABLE_PTX_JIT=1 CUDA_CACHE_DISABLE=1
  fi
  build release release.fatbin || return 0
  meanwhile run_on_gpu release-gpu main ./probe release.fatbin
  inspect release.fatbin
}
