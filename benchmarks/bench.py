"""A checkout under test with its libraries, and tables that set two checkouts side by side."""

import json
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import copies
from measuring import KG, Run, measure, median, megabytes, report, seconds, table


@dataclass(frozen=True)
class Bench:
    checkout: Path
    shared: Path
    folder: Path

    def kg(self, *arguments: object) -> Run:
        return measure(*KG, *arguments, checkout=self.checkout)

    def script(self, name: str, *arguments: object) -> Run:
        return measure(sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments, checkout=self.checkout)

    def papers(self, numbers: range) -> Path:
        path = self.folder / f"papers-{numbers.start}-{numbers.stop}.jsonl"
        return copies.write(self.shared / "corpus" / "arxiv-gpu.jsonl.gz", numbers, path)

    def library(self, count: int) -> Path:
        """Built if it is missing. It gets its name only once it is whole."""
        path = self.folder / f"rules-{count}"
        if not path.exists():
            draft = self.fresh("draft")
            print(self.script("large_library", self.papers(range(count)), draft).output, end="", file=sys.stderr)
            draft.rename(path)
        return path

    def fresh(self, name: str) -> Path:
        shutil.rmtree(self.folder / name, ignore_errors=True)
        return self.folder / name

    def saved_queries(self, pattern: str = "*") -> list[Path]:
        return sorted((self.checkout / "ontology" / "queries").glob(f"{pattern}.rq"))

    def warm_queries(self, count: int, pattern: str = "*") -> dict[str, tuple[float, int]]:
        """The CPU seconds and the rows of each."""
        run = self.script("warm_queries", self.library(count), *self.saved_queries(pattern))
        return json.loads(run.output.splitlines()[-1])


class Comparison:
    """A table of work done by this checkout and, if there is one, by the other."""

    def __init__(self, title: str, benches: Sequence[Bench]) -> None:
        self._benches = benches
        table(title, "Wall", "CPU", "Memory", *(("CPU beside", "Memory beside") if benches[1:] else ()))

    def row(self, work: str, run: Callable[[Bench], Run], *, beside: bool = True, repeats: int = 1) -> None:
        """`beside` is false for a command that release 0.1.0 lacks. The two take turns, as a machine's speed drifts."""
        benches = self._benches if beside else self._benches[:1]
        rounds = [list(map(run, benches)) for _ in range(repeats)]
        ours, *theirs = (median(list(runs)) for runs in zip(*rounds, strict=True))
        cells = [cell for each in theirs for cell in (seconds(each.cpu), megabytes(each))]
        report(work, ours, *(cells or ["", ""] * len(self._benches[1:])))
