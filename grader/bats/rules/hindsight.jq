# What the build and the binaries add, once a run is known to have gone wrong. They never fail a run.
include "trace";
include "ledger";
include "sanitizer";

# Warnings of undefined behaviour. What the program does after that says little about the cause.
def grave_warning:
  "-W(dangling-pointer|return-local-addr|use-after-free|uninitialized|free-nonheap-object|stringop-over|format-overflow|array-bounds)"
  + "|used before its value is set|returning (pointer|reference) to local|subscript out of range";

def warned($runs):
  first($runs[] | select(.kind == "build").stderr | split("\n")[] | select(test("warning") and test(grave_warning))) as $warning
  | finding("compiler-warning"; "The compiler had warned:\n\($warning | quoted(1))";
      "That is undefined behaviour, so fix it first. It may be the cause of this:\n\(without_advice | quoted(6))");

# The call was given a value that is wrong, and nothing in the trace says where that came from.
def is_a_symptom:
  .cause | IN("crash", "wrong-values", "host-pointer", "too-few-arguments", "argument-width", "argument-order", "wrong-count",
    "stale-arguments", "not-an-image", "gave-up", "failed-call", "illegal-address", "invalid-value", "out-of-bounds", "kernel-wrote-nothing");

def no_dynamic_shared($run; $binaries):
  [$run | ledger | calls | select(is_launch)] as $launches
  | select($binaries.has_dynamic_shared and $launches != [] and all($launches[]; .args.shared == 0))
  | finding("no-dynamic-shared"; "\(.message | split("\n")[0])\n\($launches[0] | at)The kernel has an extern __shared__ array, and its launch gave it 0 bytes.";
      "The size of such an array is the third value in <<<...>>>, or sharedMemBytes in cuLaunchKernel.");

def has_import($call): any(.imports[]; . == $call);

def empty_cubin($binaries):
  select(.cause == "not-an-image" and ($binaries | has_import("nvrtcGetCUBIN")))
  | finding("not-an-image"; .message | split("\n")[0];
      "NVRTC makes a cubin only for a real architecture, such as sm_90. For compute_90, nvrtcGetCUBINSize gives 0. Which one is it given?");

def log_overflow($run; $binaries):
  select(.cause == "crash" and ($binaries | has_import("nvrtcGetProgramLog") and (has_import("nvrtcGetProgramLogSize") | not)))
  | select($run.stderr | test("warning #|error|stack smashing|overflow"))
  | finding("log-buffer-too-small"; "\(.message | split("\n")[0]) It fetches NVRTC's log, and never asks for its size.";
      "nvrtcGetProgramLog writes the whole log, however small the buffer is. Allocate what nvrtcGetProgramLogSize says.");

# See ask_sanitizer in examine.sh. The error of a fault stays its cause.
def sanitizers_word($run; $runs):
  select(.cause | IN("illegal-address", "misaligned-address", "launch-failed", "out-of-bounds", "wrong-values")) | . as $symptom
  | first($runs["\($run.name).sanitizer"] | values | sanitizer_mistake("\($symptom.message | split("\n")[0])\ncompute-sanitizer reports:"))
  | if .cause == "invalid-access" then .cause = $symptom.cause else . end;

# The C library says why it aborts, and a crash's place alone does not.
def heap_complaint($run):
  select(.cause == "crash") | ($run.stderr | first(split("\n")[] | select(test("free\\(\\)|alloc\\(\\)|chunk\\(\\)|corrupt|smashing")))) as $complaint
  | [$run | ledger[-1].objects[]? | select((.kind | IN("pinned buffer", "managed buffer")) and .dead_by == null)][0] as $buffer
  | "\(.message | split("\n")[0]) The C library said:\n\($complaint | quoted(1))" as $seen
  | if $buffer and ($complaint | test("invalid (pointer|size)")) then
      finding("wrong-free"; $seen; "Is free() or delete given \($buffer | object_name)? What CUDA allocates, only CUDA can release.")
    else
      finding("crash"; $seen; "Host memory was overrun earlier, or freed twice. Is each host buffer as large as what is copied or written into it, counted in bytes?")
    end;

# Takes a finding of the run with no driver. A program that does the same on the GPU never came to an error.
def silent_exit($runs):
  select(.cause == "silent-failure") | $runs.main
  | select(.how == "exit" and .code != 0 and (said | test("\\S") | not) and all(ledger | calls; failed | not))
  | finding("silent-exit"; "`\(.command)` \(ending) and said nothing, on the GPU too, where no call had failed.";
      "Does host code reach a __device__ function, as through a template? nvcc compiles that call to exit(1), with no warning. Otherwise, look at your own exits.");

# Takes a finding of $run, and gives a better one or the same.
def with_hindsight($run; $runs; $binaries):
  if .cause == "machine" then .
  else first(no_dynamic_shared($run; $binaries), empty_cubin($binaries), log_overflow($run; $binaries), heap_complaint($run), (select(is_a_symptom) | warned($runs)),
    sanitizers_word($run; $runs), .)
  end;
