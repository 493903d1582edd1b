"""Times `cudalab class`, and samples its memory up to twice a second.

"Engine" is the peak resident memory of the command's own process, and "all" the largest sum over it and its
descendants. "Again" is a second run, which finds nothing to grade. "CPU" is the whole machine's, for each student.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from figures import print_table, print_verdict

MAKE_CLASS = Path(__file__).resolve().parents[2] / "tests" / "class" / "make_class.py"


@dataclass
class Measured:
    seconds: float = 0
    cpu_seconds: float = 0
    engine: float = 0  # MiB.
    all: float = 0


def mebibytes(process: int, field: str) -> float:
    with suppress(OSError):
        if found := re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text()):
            return int(found[1]) / 1024
    return 0


def family(process: int) -> list[int]:
    members = [process]
    for member in members:
        with suppress(OSError):
            for children in Path(f"/proc/{member}/task").glob("*/children"):
                members += map(int, children.read_text().split())
    return members


def cpu_seconds() -> float:
    user, nice, system, _, _, interrupts, soft_interrupts = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + interrupts + soft_interrupts) / os.sysconf("SC_CLK_TCK")


def starts_a_second(count: int = 64) -> float:
    """Of a program that launches one tiny kernel, started as the grader starts students' programs."""
    tools, environment = Path(os.environ["TOOLS"]), os.environ | {"CUDA_DEVICE_MAX_CONNECTIONS": "1"}
    with subprocess.Popen([tools / "card", "stay"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL):
        start = time.perf_counter()
        with ThreadPoolExecutor(int(os.environ["GPU_SLOTS"])) as pool:
            list(pool.map(lambda _: subprocess.run(tools / "trial", env=environment, check=True), range(count)))
        return count / (time.perf_counter() - start)


def measure(folder: Path, options: list[str]) -> Measured:
    measured, start, used = Measured(), time.perf_counter(), cpu_seconds()
    command = ["cudalab", "class", "submissions", "-o", "results", "--seed", "7", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as run:
        while run.returncode is None:
            sampled = time.thread_time()
            measured.engine = max(measured.engine, mebibytes(run.pid, "VmHWM"))
            measured.all = max(measured.all, sum(mebibytes(member, "VmRSS") for member in family(run.pid)))
            with suppress(subprocess.TimeoutExpired):
                run.wait(max(0.5, 50 * (time.thread_time() - sampled)))  # So sampling takes 2% of a core at most.
    measured.seconds, measured.cpu_seconds = time.perf_counter() - start, cpu_seconds() - used
    if run.returncode:
        sys.exit(f"cudalab class ended with status {run.returncode}.")
    return measured


def grade(scratch: Path, labs: str, count: int, *options: str) -> tuple[Measured, Measured]:
    """A figure counts only if every student earned all that could be graded."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    subprocess.run([sys.executable, "-B", MAKE_CLASS, "right", folder, str(count), labs], check=True)
    first, again = (measure(folder, ["--labs", labs, *options]) for _ in range(2))
    results = (json.loads(path.read_bytes()) for path in folder.glob("results/students/*/result.json"))
    right = sum(0 < result["score"] == result["max_score"] - result["not_graded_points"] for result in results)
    if right != count:
        sys.exit(f"Only {right} of {count} right submissions lost no point.")
    return first, again


def show(title: str, runs: dict[int, tuple[Measured, Measured]]) -> None:
    rows = [["students", "seconds", "each", "CPU", "again", "engine MiB", "all MiB"]]
    for count, (first, again) in runs.items():
        figures = (
            first.seconds,
            first.seconds / count,
            first.cpu_seconds / count,
            again.seconds,
            first.engine,
            first.all,
        )
        rows.append([str(count), *(f"{figure:.1f}" for figure in figures)])
    print_table(title, rows)


def scale(scratch: Path, labs: str = "5", *counts: str) -> None:
    runs = {count: grade(scratch, labs, count, "--no-gpu") for count in sorted(map(int, counts or (30, 300)))}
    show(f"Labs {labs}, with --no-gpu", runs)
    few, many = min(runs), max(runs)
    small, large = runs[few][0], runs[many][0]
    if few < many:
        each = large.seconds / many / (small.seconds / few)
        print_verdict(f"seconds a student, {many} against {few}", each, "at most", 1.2)
        print_verdict(f"the engine's memory, {many} against {few}", large.engine / small.engine, "at most", 1.2)


def on_gpu(scratch: Path, labs: str = "1-16", count: str = "32") -> None:
    runs = {int(count): grade(scratch, labs, int(count))}
    show(f"Labs {labs}, on the GPU", runs)
    print(f"  With nothing else to do, the GPU starts CUDA {starts_a_second():.1f} times a second.")
    if labs == "1-16":
        subprocess.run([Path(__file__).with_name("floor")], check=False)  # Without CUPTI it says so.
        print_verdict("seconds a student", runs[int(count)][0].seconds / int(count), "at most", 5)


def main(scratch: Path, part: str = "", *arguments: str) -> None:
    probe = subprocess.run(["cudalab", "check", "--probe", "--sandbox"], stdout=subprocess.PIPE)
    if probe.returncode:
        print("The class is skipped, for the reason above.")
        return
    machine = json.loads(probe.stdout)
    print(f"{machine['gpu'] or 'No GPU'}, CUDA {machine['toolkit']}, {len(os.sched_getaffinity(0))} cores")
    if part != "gpu":
        scale(scratch, *arguments)
    if part != "scale" and "gpu" in machine["missing"]:
        print("The time on a GPU is skipped, as there is none.")
    elif part != "scale":
        on_gpu(scratch, *arguments)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
