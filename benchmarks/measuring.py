"""Wall time, CPU time and peak memory of a command and all the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

KG = [sys.executable, "-P", "-m", "kg"]
THIS_CHECKOUT = Path(__file__).resolve().parents[1]
_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    megabytes: float
    """The highest sum of resident memory. Pages that processes share count once for each."""
    output: str


def measure(*command: object, checkout: Path = THIS_CHECKOUT) -> Run:
    """Run a command, which must succeed, with the `kg` of a checkout."""
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    sums: list[int] = []
    ended = threading.Event()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = psutil.Popen(
            [str(each) for each in command], stdout=output, stderr=subprocess.STDOUT, env=environment
        )

        def sample() -> None:
            children = []
            while not ended.wait(_SAMPLE_SECONDS):
                with suppress(psutil.Error):
                    if len(sums) < 10 or len(sums) % 10 == 0:  # Finding them is slow enough to disturb the work.
                        children = process.children(recursive=True)
                    sums.append(sum(map(_resident, (process, *children))))

        threading.Thread(target=sample, daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        ended.set()
        output.seek(0)
        text = output.read(1 << 20).decode(errors="replace")
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{text[-2000:]}")
    return Run(wall, usage.ru_utime + usage.ru_stime, max(sums, default=0) / 1e6, text)


def _resident(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def kg(*arguments: object) -> Run:
    return measure(*KG, *arguments)


def median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.cpu)[len(runs) // 2]


def seconds(value: float) -> str:
    return f"{value:,.{2 if value < 1 else 1 if value < 100 else 0}f} s"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def table(*columns: str) -> None:
    """The head of a Markdown table whose first column is text, and whose others are figures."""
    print(f"\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}", flush=True)


def megabytes(run: Run) -> str:
    return f"{run.megabytes:,.0f} MB" if run.megabytes else ""


def report(work: str, run: Run, *more: str) -> None:
    row(work, seconds(run.wall), seconds(run.cpu), megabytes(run), *more)
