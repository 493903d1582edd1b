# shellcheck shell=bash disable=SC2034
STUDENT_FILES=(main.c answers.txt)
TRACE_COMMAND=(./portable)
FORMULA='in0 in1 +'

collect() {
  local driver
  meanwhile compile_tool spy.so -shared -fPIC "$GRADER/labs/11-choosing-an-api/spy.c" -ldl
  grep -oE '\bPFN_cu[A-Za-z0-9]+_v[0-9]+\b' "$CUDA_INCLUDE/cudaTypedefs.h" | sort -u >"$EVIDENCE/artifacts/editions.txt"
  build build all || return 0
  catch_up
  meanwhile examine main ./portable
  for driver in present absent old bare; do
    SIZE=$EVEN_SIZE run_without_driver "$driver" LD_PRELOAD=./spy.so CUDALAB_DRIVER="$driver" \
      CUDALAB_TRACE="$RUNS/$driver/trace.jsonl" ./portable
  done
  run_without_driver stub ./portable
  inspect portable
  keep_output types readelf --decompress --string-dump=.debug_str portable
}
