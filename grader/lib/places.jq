# From the recorder's `site` lines, which are call stacks, to `place` lines, which say where in the
# user's own code each call was made.
#
# jq compiles a regular expression each time that it is used, and stacks share most of their frames.
# So each file, and each frame, is looked at once.

def hex: if . < 16 then "0123456789abcdef"[.:. + 1] else (. / 16 | floor | hex) + (. % 16 | hex) end;

# A program can write into its own trace.
def sound_site:
  objects | select(.site | type == "number")
  | .frames |= [arrays[:64][] | objects | select((.object | strings | contains("\n") | not) and (.offset | numbers | . >= 0 and . < 1e15))];

def is_runtime_library: test("/libcudart[^/]*$");
def is_installed_library: test("^/(usr/)?lib|^/usr/local/cuda|/(site|dist)-packages/|/targets/x86_64-linux/|/lib(c|m|pthread|stdc\\+\\+|python)[-.0-9][^/]*$");

# A lab is built and run in different scratch folders, so its paths count from the lab's own.
def shortened($folder):
  if $folder == "" then sub("^.*/work/labs/[^/]+/"; "") else ltrimstr($folder + "/") end;

def as_path($folder): shortened($folder) | if startswith("/") then . else "./" + . end;

# Of all sites: each frame gains what its file's name tells.
def with_files($folder):
  INDEX([.[].frames[].object] | unique[]
    | {object: ., path: as_path($folder), library: sub(".*/"; ""), in_runtime: is_runtime_library, installed: is_installed_library}; .object) as $files
  | map(.frames |= map({main, offset} + $files[.object] | .installed = (.installed and (.main | not))));

# Of an installed library only the innermost frame is worth a look, and only for its function.
def frames_to_resolve:
  [.frames[] | select(.in_runtime | not)]
  | .[:1] + [.[1:][] | select(.installed | not)];

# The input of tools/symbols.
def requests($folder):
  [with_files($folder)[] | frames_to_resolve[]] | group_by(.object)[]
  | .[0].path, (map(.offset) | unique | map("0x" + hex) | join(" "));

# Its output, as {"PATH 1a2b": [{function, file, line}, ...]}, with inlined functions first.
def parse_symbols:
  [ ("\n" + . | split("\n@")[1:][]) | split("\n0x") | .[0] as $path | .[1:][] | split("\n")
    | {
        "\($path) \(.[0] | sub("^0+(?=.)"; ""))": [
          range(1; length - 1; 2) as $i
          | {function: (.[$i] | select(. != "??") // null)}
            + (.[$i + 1] | capture("^(?<file>[^?].*):(?<line>[1-9][0-9]*)") // {} | .line |= (values |= tonumber))
        ]
      }
  ] | add // {};

def is_runtime_function: .file == null and (.function // "" | test("^(_*cuda[A-Z]|__cudart|libcudart_static|cudart::)"));
def is_stub: .function // "" | contains("__device_stub_");

# The toolkit may be anywhere, so its headers are known by their names. A project may have an include/cuda/ of its own.
def is_toolkit_header:
  test("/targets/[^/]+-linux/include/|/include/((crt|cccl|thrust|cub)/|cuda/(std/|__|[^./]*$)|(cuda_(device_)?runtime(_api)?|nvJitLink)\\.h$)");
def is_system_source: .file | is_toolkit_header or test("^/usr/(include|lib|src/debug)/|tmpxft_|\\.stub\\.c$|/include/(.*/)?c\\+\\+/|/sysdeps/");
def has_own_source: .file != null and (.installed | not) and (is_system_source | not);

# nvcc gives each kernel a host function of the kernel's own name and line, which calls its stub.
def wraps($stub):
  (.function // "" | sub("\\(anonymous namespace\\)"; "") | sub("[<(].*"; "") | sub(".*[: ]"; "")) as $name
  | $name != "" and ($stub.function | contains("\($name | length)\($name)") or contains("_stub_\($name)"));

def without_launch_stubs:
  (map(is_stub) | rindex(true)) as $last
  | if $last == null then . else .[$last] as $stub | .[$last + 1:] | if .[0] | wraps($stub) then .[1:] else . end end;

def frame_key: "\(.offset) \(.main) \(.object)";

# Of all sites: the functions at each frame, by frame_key.
def functions_at_frames($symbols):
  INDEX(.[] | frames_to_resolve[]; frame_key)
  | map_values([
      . + ($symbols["\(.path) \(.offset | hex)"] // [] | if . == [] then {} else .[] end)
      | . + {of_runtime: is_runtime_function, own_source: has_own_source}]);

def place($functions; $folder):
  . as $site
  | [$functions[frames_to_resolve[] | frame_key][]]
  | ($site.frames[0].in_runtime or .[0].of_runtime) as $through_runtime
  | map(select(.of_runtime | not)) | without_launch_stubs
  | .[0] as $caller
  | (first(.[] | select(.own_source)) // ($caller | del(.file, .line)) // {})
  | {
      type: "place", site: $site.site,
      by: (if $site.driver and $through_runtime then "runtime"
           elif $caller.main or ($caller.file != null and ($caller.installed | not)) then "program"
           else "library" end),
      file: (.file | values |= shortened($folder)), line, function: (.function | values |= .[:200]), library, offset
    }
  | with_entries(select(.value != null));

def places($text; $folder):
  unique_by(.site) | with_files($folder)
  | functions_at_frames($text | parse_symbols) as $functions
  | .[] | place($functions; $folder);
