# Applies every rule to every run, once. Prints a row for the first finding of each run and topic:
#
#   RUN  TOPIC  CAUSE  MESSAGE
#
# The checks then only look rows up. A probe's or a fault's findings go under its main run's name.
include "trace";
include "ledger";
include "builds";
include "failures";
include "results";
include "validator";
include "arguments";
include "faults";
include "hindsight";
include "releases";

# The input is the machine, what judge.sh knows of the binaries, and then the runs.
[inputs] as $inputs
| $inputs as [$machine, $binaries]
|

def topic($name; findings): first(findings) | .topic = $name;

def for_later_toolkit: select(ended_well | not) | needs_later_toolkit($machine.toolkit);

def stub_findings:
  "With no working driver, `\(.command)`" as $seen
  | topic("no-driver";
      (select(.how != "signal") | abnormal_end),
      (select(.code == 127 and (.stderr | test("error while loading|No such file"))) | gave_up($table[0])),
      (select(.how == "signal") | finding("crash"; "\($seen) \(ending).";
        "Does it go on after a call has failed, or use a NULL pointer before its first call? Try `make stub`, then LD_LIBRARY_PATH=stub \(.command)")),
      (select(.code == 0 and (.stderr | test("\\S"))) | finding("error-exit-0"; "\($seen) said the following, but exited with status 0:\n\(.stderr | quoted(2))";
        "Scripts and make see only the exit status. End with one that is not 0.")),
      (select(.result.bytes != null) | finding(if .result.wrong == 0 then "cpu-result" else "unchecked-call" end;
        "\($seen) went on and handed in \(if .result.wrong == 0 then "the right result, which no GPU computed" else "a result" end).";
        "Every CUDA call failed in that run. Is each one checked, and does a failure end the program?")),
      (select(.code == 0) | finding("no-result"; "\($seen) exited with status 0.";
        "Every CUDA call failed in that run. Does the program reach its first one, and check it?")),
      (select(said | test("\\S") | not) | finding("silent-failure"; "\($seen) exited without a word.";
        "Print which call failed, and with what error, to standard error.")));

def too_long:
  select(.how == "exit" and any(.trace[]; .type == "cut"))
  | finding("too-many-calls"; "`\(.command)` made more than 20000 CUDA calls."; "The grader follows no more than that. Is there a call for each element?");

def unreadable:
  select(.unreadable // "" | . != "")
  | finding("machine"; "The trace of `\(.command)` cannot be read: \(.unreadable[:200])"; "Does the program write to memory or files that are not its own?");

def main_findings($runs):
  . as $run | ledger as $ledger | $table[0].advice as $advice
  | [$runs["\(.name).arguments"] | values | ledger | calls | overread_argument][:1] as $overread
  | ($ledger | map(select(is_cleanup))) as $cleanup
  | ($ledger | map(select(is_cleanup | not))) as $work
  | def or_overread: if .cause | IN("values-for-addresses", "argument-order") then . else $overread[0] // . end;
    def bounds(wanted):
      $overread[],
      ($work | verdicts(.variant == "oversize-copy"; $advice)),
      ($work | verdicts((.rule == "out-of-bounds" and wanted) or is_about_lifetime; $advice));
    topic("run"; too_long, unreadable, (failure($ledger; $table[0]; $machine) | or_overread)),
    topic("result"; wrong_result($ledger) | or_overread),
    topic("attempt"; attempt($ledger)),
    topic("bounds"; bounds(.variant != "overread"), bounds(true)),
    topic("writes"; bounds(.variant != "overread")),
    topic("waits"; $ledger | verdicts(is_race or .rule == "early-free"; $advice)),
    topic("cleanup";
      ($cleanup | verdicts(is_about_lifetime or (.rule | IN("release-without-retain", "destroy-primary")); $advice)),
      ($cleanup | calls | select(failed) | failed_call($ledger; $run.result; $table[0]; $machine)),
      ($ledger | leaks(true; $advice))),
    topic("ownership"; $ledger | verdicts(.rule | IN("foreign-memory", "foreign-handle"); $advice)),
    topic("warning"; $ledger | warnings($advice) | .message = "This costs no point, but may be a mistake:\n\(.message)");

# A program that checks its own result may refuse to hand in the altered one. That shows as well as
# anything that the result is the kernel's.
def rejected_its_own_result($ledger):
  .how == "exit" and .code != 0 and .result.bytes == null and all($ledger | calls; failed | not)
  and any($ledger | calls | .written[]?; true);

def probe_findings:
  ledger as $ledger
  | [select(.result.wrong == 0) | $ledger | unwatched_memory][:1] as $unwatched
  | topic("cheat"; select($unwatched == []) | computed_elsewhere($ledger)),
    topic("origin"; $unwatched[],
      (select((.how == "exit" and .result.wrong > 0 and .result.as_altered + .result.either_way == .result.n) or rejected_its_own_result($ledger) | not)
      | (.result.size // .result.n) as $n
      | (failure($ledger; $table[0]; $machine),
         finding("wrong-values"; "The result is not what a kernel computes from the inputs in device memory.";
           "Does the host do part of the arithmetic, or does the code assume a size? Try CUDALAB_N=\($n)."))
      | .message = "At size \($n): \(.message)"));

INDEX($inputs[2:][]; .name) as $runs
| $runs[]
| (.name | split(".")[0]) as $name
| . as $run
| if .kind == "build" then topic("build"; for_later_toolkit, build_failure($table[0])), topic("warning"; build_warning)
  elif .kind == "stub" then
    (stub_findings | {topic} + first(silent_exit($runs), .)), topic("abnormal"; abnormal_end), topic("exit"; select(ended_well | not) | abnormal_end, for_later_toolkit, gave_up($table[0]))
  elif .kind == "main" then main_findings($runs)
  elif .kind == "probe" then probe_findings
  elif .kind == "fault" then topic("errors"; mishandled_fault)
  elif .kind == "plain" then
    topic("exit"; select(ended_well | not) | failure(ledger; $table[0]; $machine))
  else empty
  end
| if .topic | IN("run", "result", "exit") then {topic} + with_hindsight($run; $runs; $binaries) else . end
| [$name, .topic, .cause, .message]
| @tsv
