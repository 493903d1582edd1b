"""Grades through `cudalab check`, here or on a host, and tells the machine's faults from the student's."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from typing import Any

from .intake import workspace_of
from .labs import CUDALAB, course_version
from .model import ClassError
from .processes import PROCESSES
from .progress import say
from .proof import PROOFS, first_fault, has_solution, solved_workspace
from .store import Entry, Job, Store, ungraded_lab

SCRATCH_BYTES = 100_000_000
# What the system and the driver say when others use up the machine, or when the GPU has trouble. A failure quotes it.
STRAIN = re.compile(
    r"\bKilled\b|No space left|temporarily unavailable|out.of.memory|MemoryAllocation|Cannot allocate memory"
    r"|ERROR_?(DEVICES?_?UNAVAILABLE|NO_?DEVICE|UNKNOWN|LAUNCH_?TIMEOUT|ECC_?UNCORRECTABLE)",
    re.IGNORECASE,
)


def settings_now() -> dict[str, str]:
    """The variables that change how work is graded, such as the time limits."""
    pattern = r"ARCH|CUDALAB_SANDBOX|CUDALAB_\w+_SECONDS"
    return {name: value for name, value in sorted(os.environ.items()) if re.fullmatch(pattern, name)}


def _reason(ended: subprocess.CompletedProcess[str]) -> str:
    return ended.stderr.strip().removeprefix("cudalab: ")[-2000:] or f"It ended with status {ended.returncode}."


def _document(ended: subprocess.CompletedProcess[str]) -> dict[str, Any]:
    try:
        document = json.loads(ended.stdout)
    except ValueError:
        return {}
    return document if isinstance(document, dict) and ended.returncode in range(3) else {}


def _ran_short(lab: dict[str, Any]) -> bool:
    """Whether a right program might have fared the same, on a busy machine."""
    quoted = "\n".join(check["message"] for check in lab["checks"] if check["status"] != "passed")
    return bool(lab.get("timed_out") or lab.get("killed") or STRAIN.search(quoted))


def _was_withheld(entry: Entry) -> bool:
    """Whether a check was not graded for a fault that passes, and that the machine's description does not show."""
    causes = {check["cause"] for check in entry["lab"]["checks"]}
    withheld = {"busy-machine", "broken-compiler", "untried-cuda"}
    return bool(causes & withheld) or (entry["strained"] and "machine" in causes)


def _require_room() -> None:
    """On a full disk, builds fail as if the student were at fault."""
    folder = tempfile.gettempdir()
    if shutil.disk_usage(folder).free < SCRATCH_BYTES or folder != os.path.abspath(os.environ.get("TMPDIR") or folder):
        raise ClassError(
            f"cannot build in {os.environ.get('TMPDIR') or folder}: "
            f"it must be writable, with {SCRATCH_BYTES // 10**6} MB of room. Free some, or set TMPDIR."
        )


@dataclass(frozen=True)
class Checker:
    """Holds only what JSON can, since Slurm's tasks get a copy."""

    folder: str
    download: str
    seed: int
    sandbox: bool
    gpu: bool
    remote: str | None
    settings: dict[str, str]
    points: dict[str, int]
    digests: dict[str, str]

    def _check(self, arguments: list[str], card: str | None, alone: bool = True) -> subprocess.CompletedProcess[str]:
        # A list cannot hold a path with a colon, so the folder above the colon is hidden instead.
        hidden = ":".join(re.sub("/[^/]*:.*", "", path, flags=re.DOTALL) for path in (self.folder, self.download))
        # `check` keeps results for `hint` only where it can, and here there is no use for them.
        environment = (
            os.environ
            | self.settings
            | {"CUDALAB_HIDE": hidden, "CUDALAB_JOBS": "1", "CUDALAB_REMOTE": "", "XDG_STATE_HOME": os.devnull}
        )
        if not alone:
            # While one lab waits for the GPU, another can compile.
            environment |= {"CUDALAB_SECOND_TRY": "no", "CUDALAB_JOBS": "2", "CUDALAB_ORDER": "any"}
        environment["CUDALAB_SANDBOX_TRIAL"] = "yes" if "--probe" in arguments else "no"
        if not self.sandbox:
            environment["CUDALAB_SANDBOX"] = ""
        if card is not None or not self.gpu:
            environment["CUDA_VISIBLE_DEVICES"] = card or ""
        where = ["--remote", self.remote] if self.remote else ["--sandbox"] if self.sandbox else []
        return PROCESSES.run([str(CUDALAB), "check", *arguments, *where], environment)

    def _check_labs(
        self, labs: list[str], workspace: Path, card: str | None, alone: bool
    ) -> subprocess.CompletedProcess[str]:
        return self._check([*labs, "--dir", str(workspace), "--seed", str(self.seed), "--format", "json"], card, alone)

    def probe(self, card: str | None) -> dict[str, Any]:
        """Describes the machine. Fails if it cannot grade as was asked."""
        if not self.remote:
            _require_room()
        ended = self._check(["--probe"], card)
        machine = _document(ended)
        if not machine:
            unsafe = (
                self.sandbox and not self.remote and _document(replace(self, sandbox=False)._check(["--probe"], card))
            )
            advice = "\nWith --no-sandbox, students' code runs as you, and can read and change all that you can."
            raise ClassError(_reason(ended) + (advice if unsafe else ""))
        if self.gpu and "gpu" in machine["missing"]:
            raise ClassError(
                f"there is no GPU to grade on. {machine['obstacles']['gpu']['reason']}\n"
                "Use --remote HOST or --slurm to reach one, or --no-gpu for partial grades."
            )
        return machine

    def is_stale(self, entry: Entry | None, missing: set[str] | None) -> bool:
        """Whether grading again could give something better. `missing` is what the machine lacks, if known."""
        if entry is None or entry["lab"]["status"] == "error":
            return True
        record = entry["lab"]["record"]
        lacked = set(record["machine"]["missing"]) if entry["lab"]["status"] == "partial" else set()
        return (
            _was_withheld(entry)
            or (missing is not None and not lacked <= missing)
            or (self.sandbox and not record["sandboxed"])
            or record["settings"].get("ARCH") != self.settings.get("ARCH")
            or (entry["strained"] and record["settings"] != self.settings)
        )

    def grade(self, job: Job, card: str | None, alone: bool) -> None:
        """Stores an entry for each lab of the job, or fails and stores none."""
        workspace = workspace_of(Path(self.folder), job.student)
        ended = self._check_labs(list(job.keys), workspace, card, alone)
        document = _document(ended)
        if not self.remote:
            _require_room()
        if document and self.gpu and "gpu" in document["machine"]["missing"]:
            document, ended.stderr = {}, "The GPU did not answer."
        graded = {lab["lab"]: self._entry(lab, document, alone) for lab in document.get("labs", [])}
        if graded.keys() != job.keys.keys() or any(entry["strained"] for entry in graded.values()):
            self._require_machine(card, _reason(ended) if not graded else "")
        if not graded:
            say(f"cudalab: warning: {job.student} was not graded: {_reason(ended)}")
        for lab, entry in graded.items():
            if any(check["status"] == "failed" for check in entry["lab"]["checks"]):
                entry["strained"] |= not PROOFS.hold(lab, card, partial(self._prove, lab, card, alone))
        for lab, key in job.keys.items():
            Store(Path(self.folder)).put(key, graded.get(lab) or self._broken(lab, _reason(ended), alone))

    def _prove(self, lab: str, card: str | None, alone: bool) -> bool:
        """Fails if the reference solution does. False means that other students may have been in its way."""
        if not has_solution(lab):
            say(f"cudalab: warning: this copy of the course has no solution of {lab} to try the machine with.")
            return True
        with solved_workspace(lab) as workspace:
            ended = self._check_labs([lab], workspace, card, alone)
        results = _document(ended).get("labs")
        if not results:
            raise ClassError(_reason(ended))
        if not (fault := first_fault(results[0])):
            return True
        if not alone and _ran_short(results[0]):
            return False
        raise ClassError(
            f"the reference solution of {lab} fails on {self.remote or os.uname().nodename}, "
            f"so no student's failure there counts.\n{fault['id']}, {fault['name']}: {fault['message']}\n"
            "Run `cudalab doctor` there, or leave this lab out with --labs."
        )

    def _require_machine(self, card: str | None, first: str) -> None:
        try:
            self.probe(card)
        except ClassError as error:
            raise ClassError(f"{first}\n{error}".strip() if first != str(error) else first) from error

    def _entry(self, lab: dict[str, Any], document: dict[str, Any], alone: bool) -> Entry:
        broken = any(check["status"] == "error" for check in lab["checks"])
        status = "error" if broken else "partial" if lab["not_graded_points"] else "graded"
        record = {
            "seed": document["seed"],
            "version": document.get("version", course_version()),
            "course_digest": self.digests[lab["lab"]],
            "machine": document["machine"],
            "host": self.remote or os.uname().nodename,
            "sandboxed": self.sandbox,
            "settings": self.settings,
            "alone": alone,
            "graded_at": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        }
        lab = lab | {"status": status, "score": None if broken else lab["score"], "record": record}
        lab["notices"] = lab["notices"] + ["The grader failed. This is not your mistake."] * broken
        return Entry(lab=lab, strained=broken or _ran_short(lab), alone=alone)

    def _broken(self, lab: str, reason: str, alone: bool) -> Entry:
        notices = [f"The grader failed. This is not your mistake.\n{reason}"]
        fields = ungraded_lab(lab, self.points[lab], "error", notices).items()
        return Entry(
            lab={name: value for name, value in fields if name not in ("files", "key")}, strained=True, alone=alone
        )
