"""Times `cudalab check`, `watch`, `list` and `hint`, in a solved workspace that bench/grader/run has made."""

import json
import os
import pty
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from figures import print_table, print_verdict

CHECK = ["cudalab", "check"]
GPU_ALLOWANCE = 0.7
END_OF_SCREEN = b"q quit"


def seconds(command: list[str], folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def await_screen(terminal: int) -> None:
    shown = b""
    while END_OF_SCREEN not in shown:
        shown += os.read(terminal, 4096)


def watch_seconds(folder: Path, repeats: int) -> float:
    """From saving answers.txt to the new screen. Every answer is "a", since with right ones `watch` would move on."""
    answers = folder / "answers.txt"
    right = answers.read_text()
    wrong = re.sub(r"(?m)^(?!variant|notes)(\w+:).*", r"\1 a", right)
    if wrong == right:  # The lab asks no questions.
        return 0
    answers.write_text(wrong)
    terminal, inside = pty.openpty()
    times = []
    with subprocess.Popen(["cudalab", "watch"], cwd=folder, stdin=inside, stdout=inside, stderr=inside):
        os.close(inside)
        await_screen(terminal)
        for number in range(repeats):
            time.sleep(0.2 * (number + 0.5) / repeats)  # A save may come at any time between two polls.
            start = time.perf_counter()
            answers.write_text(f"{wrong}\n# {number}\n")
            await_screen(terminal)
            times.append(time.perf_counter() - start)
        os.write(terminal, b"q")
    os.close(terminal)
    answers.write_text(right)
    return median(times)


def measure_lab(folder: Path, gpu: bool, repeats: int) -> tuple[float, float, float]:
    by_hand, verdicts = [], []
    for _ in range(repeats):
        seconds(["make", "clean"], folder)
        by_hand.append(seconds(["make", "run" if gpu else "all"], folder))
        verdicts.append(seconds([*CHECK, folder.name], folder))
    return median(by_hand), median(verdicts), watch_seconds(folder, repeats)


def judge(times: dict[str, tuple[float, float, float]], gpu: bool) -> None:
    if gpu:
        extra = median(verdict - by_hand for by_hand, verdict, _ in times.values())
        print_verdict("seconds more than `make run`, as the median of the labs", extra, "at most", GPU_ALLOWANCE)
    for lab, (by_hand, verdict, _) in times.items():
        allowed = 2 * (by_hand + GPU_ALLOWANCE) if gpu else 1.5 * by_hand + 1
        print_verdict(f"seconds to the verdict on {lab}", verdict, "at most", round(allowed, 2))
    print_verdict("seconds for `watch`, in its slowest lab", max(row[2] for row in times.values()), "at most", 1)


def main(workspace: Path, repeats: int, labs: list[str]) -> None:
    machine = json.loads(subprocess.check_output([*CHECK, "--probe"]))
    gpu = "gpu" not in machine["missing"]
    print(f"{machine['gpu'] or 'No GPU'}, CUDA {machine['toolkit']}, {len(os.sched_getaffinity(0))} cores")
    if not gpu:
        print("The times on a GPU are skipped, as there is none.")
    seconds([*CHECK, labs[0]], workspace)  # So that the tools are built, and files cached.
    times = {}
    for lab in labs:
        try:
            times[lab] = measure_lab(workspace / "labs" / lab, gpu, repeats)
        except subprocess.CalledProcessError as error:
            print(f"{lab} is skipped, since `{' '.join(error.cmd)}` fails here.")
    rows = [[lab, *(f"{figure:.2f}" for figure in row)] for lab, row in times.items()]
    print_table(f"Seconds, as medians of {repeats}", [["", "make run" if gpu else "make", "check", "watch"], *rows])
    if times:
        judge(times, gpu)
    seconds([*CHECK, labs[0]], workspace)  # Or `hint` would grade it first.
    for command in (["list"], ["hint", labs[0]]):
        taken = median(seconds(["cudalab", *command], workspace) for _ in range(repeats))
        print_verdict(f"seconds for `cudalab {command[0]}`", taken, "at most", 0.2)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
