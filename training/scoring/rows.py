"""Results, as training/RESULTS.md defines them.

A found row is paired with a labelled one that has its figure. It is *true* if no part is wrong, and *whole* if none is
blank either: "2x over cuBLAS" is true but not whole where the label says "2x over cuBLAS on an H100".
"""

import operator
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from training.scoring.spellings import card_key, same_words
from training.scoring.tally import Json, Same, Tally

_STANDINGS = {"better": "ahead", "worse": "behind"}
Row = dict[str, list[Any]]
"""The values of each part. A blank part has none."""


def _same_rival(label: Json, found: Json) -> bool:
    return any(same_words(label["text"], text) for text in (found["text"], found.get("name") or found["text"]))


_PARTS: dict[str, Same] = {
    **dict.fromkeys(("metric", "share", "whose", "standing", "hardware", "gpus"), operator.eq),
    "against": _same_rival,
    "workloads": same_words,
}
_SCORED_APART = ("estimated", "against-kind", "behind")
"""These do not decide whether a row is true or whole."""


@dataclass
class RowScore:
    parts: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    given: int = 0
    labelled: int = 0
    true: int = 0
    whole: int = 0
    outcomes: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often a result that is labelled ahead or behind is shown as ahead, behind or neutral, or is not found."""

    def add(self, labelled: list[Json], given: list[Json]) -> None:
        """The results of one abstract, or of one page."""
        self.labelled += len(labelled)
        self.given += len(given)
        free, found = list(map(_row, labelled)), list(map(_row, given))
        self.parts["relative"].add(_figures(labelled, absolute=False), _figures(given, absolute=False))
        self.parts["absolute"].add(_figures(labelled, absolute=True), _figures(given, absolute=True))
        for row in found:
            if twins := [label for label in free if label["figure"] == row["figure"]]:
                label = min(twins, key=lambda twin: _faults(twin, row))
                free.remove(label)
                self._add_pair(label, row)
        self.outcomes.update((standing, "not found") for label in free for standing in label["standing"])

    def _add_pair(self, label: Row, row: Row) -> None:
        wrong, blank = _faults(label, row)
        self.true += not wrong
        self.whole += not wrong and not blank
        for part in (*_PARTS, *_SCORED_APART):
            self.parts[part].add(label[part], row[part], _PARTS.get(part, operator.eq))
        shown = row["standing"][0] if row["standing"] else "neutral"
        self.outcomes.update((standing, shown) for standing in label["standing"])

    @property
    def true_rows(self) -> float:
        return self.true / max(self.given, 1)

    @property
    def whole_rows(self) -> float:
        return self.whole / max(self.labelled, 1)


def figure(result: Json) -> tuple[float, str]:
    """Of an absolute figure, only the value is compared."""
    return result["value"], result["unit"] if result["unit"] in ("x", "%") else "absolute"


def _figures(results: list[Json], *, absolute: bool) -> list[tuple[float, str]]:
    return [(value, unit) for value, unit in map(figure, results) if (unit == "absolute") == absolute]


def _row(result: Json) -> Row:
    """A labelled result, a claim or a measurement, in one shape."""
    against = list(result.get("against") or [])
    for names, kind in (("baselines", "named"), ("against_hardware", "hardware")):
        if not any(rival["kind"] == kind for rival in against):
            against += [{"text": name, "kind": kind} for name in result.get(names, [])]
    standing = result.get("standing", _STANDINGS.get(result.get("direction", "")))
    whose = result.get("whose", "own" if standing else None)
    return {
        "figure": [figure(result)],
        "metric": [result["metric"]],
        "share": [bool(result.get("share"))],
        "whose": [whose] if whose else [],
        "standing": [standing] if whose == "own" and standing in _STANDINGS.values() else [],
        "behind": [standing] if whose == "own" and standing == "behind" else [],
        "against": against,
        "against-kind": [rival["kind"] for rival in against],
        "hardware": sorted({card_key(name) for name in result.get("hardware", [])}),
        "gpus": [result["gpus"]] if (result.get("gpus") or 0) > 1 else [],
        "workloads": result.get("workloads", []),
        "estimated": [True] if result.get("estimated") else [],
    }


def _faults(label: Row, row: Row) -> tuple[int, int]:
    """How many things the row gets wrong, and how many it misses."""
    tally = Tally()
    for part, same in _PARTS.items():
        tally.add(label[part], row[part], same)
    return tally.found - tally.right, tally.labels - tally.right


def score_rows(pairs: list[tuple[Json, Json]]) -> RowScore:
    """Over pairs of a label and a record. In a whole paper, a row must be found on its own page of the body."""
    score = RowScore()
    for label, record in pairs:
        given = record["claims"] + record["measurements"]
        if "page_starts" in record:
            for page in range(1, len(record["page_starts"]) + 1):
                if label.get("page", page) == page:  # A label with a `page` covers only that one.
                    on_page = [each for each in label["results"] if each.get("page", label.get("page")) == page]
                    score.add(on_page, [each for each in given if each["field"] == "body" and each["page"] == page])
        elif "results" in label:
            score.add(label["results"], given)
    return score
