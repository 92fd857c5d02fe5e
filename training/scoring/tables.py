"""The figures as lines of text, with a blank line after each table."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import mean

from training.scoring.confidence import verdicts
from training.scoring.links import score_links
from training.scoring.papers import score_papers
from training.scoring.rows import RowScore, score_rows
from training.scoring.tally import Json, Tally

_MAIN_LINKS = ("hardware", "frameworks", "baselines", "techniques", "claims")
_SHOWN_AS = {"ahead": "as a win", "behind": "as a loss", "neutral": "as neutral", "not found": "not found"}
_CONFIDENCE_STEPS = (0, 0.6, 0.8, 0.95, 1)


def tables(pairs: list[tuple[Json, Json]]) -> Iterator[str]:
    """For pairs of a label and its line of `kg extract`."""
    yield from _rows(score_rows(pairs))
    if any("page_starts" in record for _, record in pairs):
        yield from _tallies("Papers", score_papers(pairs))
        return
    links = score_links(pairs)
    yield from _tallies("Links", links)
    if all(line in links for line in _MAIN_LINKS):
        yield f"Mean F1 of {', '.join(_MAIN_LINKS)}: {mean(links[line].f1 for line in _MAIN_LINKS):.3f}\n"
    yield from _confidence([verdict for label, record in pairs for verdict in verdicts(label, record)])


def _rows(score: RowScore) -> Iterator[str]:
    yield f"Whole rows: {score.whole_rows:.3f} of {score.labelled} labelled"
    yield f"True rows: {score.true_rows:.3f} of {score.given} given"
    yield f"Losses shown as wins: {score.outcomes['behind', 'ahead']}\n"
    yield from _tallies("Rows", score.parts)
    yield _line("Who won", *_SHOWN_AS.values())
    for standing in ("behind", "ahead"):
        counts = [score.outcomes[standing, shown] for shown in _SHOWN_AS]
        yield _line(f"{standing} ({sum(counts)})", *counts)
    yield ""


def _tallies(title: str, tallies: dict[str, Tally]) -> Iterator[str]:
    yield _line(title, "precision", "recall", "F1", "labels")
    for name, tally in tallies.items():
        if tally.labels or tally.found:
            yield _line(name, tally.precision, tally.recall, tally.f1, tally.labels)
    yield ""


def _confidence(judged: list[tuple[float, bool]]) -> Iterator[str]:
    yield _line("Confidence", "findings", "mean", "right")
    for low, high in pairwise(_CONFIDENCE_STEPS):
        if within := [each for each in judged if low <= each[0] < high or each[0] == high == 1]:
            confidences, rights = zip(*within, strict=True)
            yield _line(f"{low} to {high}", len(within), float(mean(confidences)), sum(rights) / len(within))


def _line(name: str, *cells: object) -> str:
    return f"{name:18}" + "".join(f"{cell:12.3f}" if isinstance(cell, float) else f"{cell!s:>12}" for cell in cells)
