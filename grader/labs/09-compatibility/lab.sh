# shellcheck shell=bash disable=SC2034,SC2030,SC2031
STUDENT_FILES=(Makefile answers.txt)
TRACE_COMMAND=(./probe release.fatbin)
FORMULA='in0 2 *'

BUILDS=({a,b,c,d,e,f}.fatbin g.ptx)

# make_table FOLDER: from the skeleton there. Leaves what it built, and its evidence.
make_table() (
  WORK=$1/work/labs/09-compatibility EVIDENCE=$1/evidence
  mkdir -p "$EVIDENCE"/{runs,artifacts} && cd "$WORK" || exit
  build table probe builds || exit
  inspect "${BUILDS[@]}"
  keep_output symbols nm -uD probe
)

# The table is the question, so no file of the student's has a part in it. It is therefore built only once
# for a toolkit and a GPU.
fetch_table() {
  local table=${RUNS%/*}/table kept
  write_skeleton 09-compatibility "$table/work/labs/09-compatibility"
  cp -r --no-preserve=mode "$COURSE/common" "$table/work"
  kept=$CACHE/table-$({
    echo "$TOOLS_DIGEST $ARCH ${CC:-} ${NVCC_CCBIN:-} ${NVCC_PREPEND_FLAGS:-} $(command -v cuobjdump)"
    cat "$table"/work/{common,labs/*}/* "$LAB_GRADER/lab.sh" "$GRADER"/lib/{collect.sh,pack.jq}
  } | digest)
  if [[ -d $kept ]]; then
    cp -r "$kept/." "$table"
  elif make_table "$table" && grep -qs -e STO_ENTRY "$table/evidence/artifacts/a.fatbin.ptx"; then
    { cp -r "$table" "$kept.$BASHPID" && mv -T "$kept.$BASHPID" "$kept"; } 2>/dev/null || rm -rf "$kept.$BASHPID"
  fi
  cp -r "$table/evidence/." "$EVIDENCE"
  [[ -f $EVIDENCE/runs/symbols.json ]] && cp "$table/work/labs/09-compatibility/probe" "$WORK"
}

# run_table NAME [SETTING...]: in the table's own folder, which the student's Makefile does not see.
run_table() (
  WORK=${RUNS%/*}/table/work/labs/09-compatibility SIZE=$EVEN_SIZE
  cd "$WORK" && run_on_gpu "$1" plain "${@:2}" ./probe "${BUILDS[@]}"
)

collect() {
  if fetch_table; then
    meanwhile run_table with-jit
    meanwhile run_table without-jit CUDA_DISABLE_PTX_JIT=1 CUDA_CACHE_DISABLE=1
  fi
  build release release.fatbin || return 0
  meanwhile run_on_gpu release-gpu main ./probe release.fatbin
  inspect release.fatbin
}
