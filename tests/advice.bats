#!/usr/bin/env bats
# The advice that is drawn from a wrong result's numbers, from an odd copy, or from the C library's last words.
# shellcheck disable=SC2016 # The variables in single quotes are jq's.
load helpers

# rule MODULE FILTER JSON
rule() {
  jq -r -L "$ROOT/grader/bats/rules" -L "$ROOT/grader/advice" "include \"$1\"; $2" <<<"$3"
}

# advice_for WRONG FIRST LAST FOUND EXPECTED: of 5000 elements.
advice_for() {
  rule results pattern_advice "{\"n\": 5000, \"wrong\": $1, \"first\": $2, \"last\": $3, \"found\": \"$4\", \"expected\": \"$5\"}"
}

@test "the wrong elements suggest a cause only where they have its pattern" {
  while IFS='|' read -r words advice; do
    read -ra numbers <<<"$words"
    if [[ -n $advice ]]; then
      run advice_for "${numbers[@]}"
      expect_output "$advice"
    else
      expect_nothing advice_for "${numbers[@]}"
    fi
  done <<'END'
3 0 2 1.5 2.5|Only the edge
3 4997 4999 1.5 2.5|Only the edge
6 0 4999 1.5 2.5|Only the edge
3 2000 2002 1.5 2.5|
5000 0 4999 0 2.5|integer division
5000 0 4999 2 2.5|a whole number
5000 0 4999 2.5001 2.5|That is close
200 2000 2199 2.5001 2.5|
5000 0 4999 1.5 2.5|
END
}

@test "a 2D copy of a quarter of each row is taken for a width in elements" {
  copy() {
    rule oddities 'rows_in_elements.cause' '{"ledger": [{"type": "call", "name": "cuMemcpy2D", "via": "cudaMemcpy2D", "result": 0,
      "args": {"bytes": 1, "height": 8, "from_pitch": 400, "to_pitch": 512, "width": '"$1"'}}]}'
  }
  expect_prints elements-for-bytes copy 100
  expect_nothing copy 400
}

@test "free() of CUDA's memory is suspected only where the C library refuses a pointer, and there is such memory" {
  cause() {
    rule hindsight '. as $run | {cause: "crash", message: "It crashed."} | heap_complaint($run).cause' \
      '{"stderr": "'"$1"'", "ledger": [{"objects": [{"kind": "'"$2"'", "number": 1, "bytes": 4, "made_by": "cudaMallocHost"}]}]}'
  }
  expect_prints wrong-free cause 'free(): invalid pointer' 'pinned buffer'
  expect_prints crash cause 'free(): invalid pointer' 'device buffer'
  expect_prints crash cause 'double free or corruption (out)' 'pinned buffer'
  expect_nothing cause 'something else' 'pinned buffer'
}
