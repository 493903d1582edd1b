# What to say of a build.
include "trace";
include "advice";

def from_first($pattern): split("\n") | .[first((to_entries[] | select(.value | test($pattern)).key), 0):] | join("\n");

def build_failure($table):
  select(ended_well | not)
  | if .how == "timeout" then finding("timeout"; "`\(.command)` \(ending)."; "Does a command in the Makefile wait for something, or a file include itself?")
    elif .how != "exit" then abnormal_end
    elif .stderr | contains("elfLink linker library load error") then
      finding("machine"; "This toolkit cannot link with -dlto, because nvlink finds no libnvvm."; "That is not your code. Install the toolkit's NVVM package.")
    else
      ((.stdout | [scan("(?:^|\n)(TODO \\d+: .*)")[0]] | join("\n")) + "\n" + .stderr | gsub("(?m:^make(\\[\\d+\\])?: \\*\\*\\* (\\[|Waiting)[^\n]*)"; "")
       | gsub("\\$SCRATCH/\\S*/"; "") | from_first("error|fatal|undefined reference|\\*\\*\\*")) as $log
      | [$log | quoted(3), . | advice_by_pattern($table) | select(.id != "compile-error")][0] as $known
      | ($known // ($table.advice[] | select(.id == "compile-error"))) as $advice
      | finding($advice.id; "`\(.command)` failed:\n\($log | quoted(8))"; $advice | advice_text)
    end;

def build_warning:
  select(ended_well) | [.stderr | split("\n")[] | select(test("warning"))] | select(length > 0)
  | {cause: "warning", message: "The compiler warns:\n\(join("\n") | quoted(4))"};
