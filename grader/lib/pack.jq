# Packs one build or run into a single document, without this machine's paths.

def without($path; $name): if $path | length > 4 then split($path) | join($name) else . end;

# The sanitized build is run for its trace alone.
def tidy:
  (if $kind == "arguments" then "" elif length > 60000 then .[:40000] + "\n...\n" + .[-20000:] else . end)
  | without($tools; "$TOOLS") | without($scratch; "$SCRATCH") | without($toolkit; "$CUDA_HOME");

# Times differ from run to run, and matter only for the order of several threads' calls.
def without_times: if any(.[]; .thread > 0) then . else map(del(.start, .end)) end;

def without_idle_places:
  (map(select(.type != "place") | {"\(.site)": true}) | add) as $used
  | (map(select(.type == "place") | {"\(.site)": true}) | add) as $placed
  | map(if .type == "place" then select($used["\(.site)"]) | .file |= (values |= tidy) elif $placed["\(.site)"] then . else del(.site) end);

($status | rtrimstr("\n") | split(" ")) as [$how, $code]
| {
    $name, $kind, $command, $how,
    code: ($code | tonumber),
    stdout: ($stdout | tidy),
    stderr: ($stderr | tidy),
    result: $result[0],
    trace: ([$trace | split("\n")[] | fromjson? | objects | select(.type != "site") | del(.correlation)] | without_times | without_idle_places)
  }
