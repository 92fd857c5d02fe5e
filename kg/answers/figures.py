"""From the stored figures that fit a question to those that an answer lists: which lead, and in which order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Literal

from kg.answers import rows
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import ResultRow
from kg.model import MOST_FROM_BODY, LibraryPaper, Outcome, overall_outcome
from kg.store.queries import papers
from kg.store.queries.claims import ClaimKey, StoredClaim
from kg.wording import counted

Order = Literal["newest", "oldest", "largest", "smallest"]
BY_SIZE: tuple[Order, ...] = ("largest", "smallest")


def leading(figures: Sequence[StoredClaim]) -> list[StoredClaim]:
    """Each paper's headline figures among these. Where none of them is one, its best few stand in."""
    chosen = [figure for figure in figures if figure.headline]
    have_headline = _papers_of(chosen)
    others = by_paper(figure for figure in figures if figure.paper not in have_headline)
    for of_paper in others.values():
        chosen += sorted(of_paper, key=attrgetter("prominence"))[:MOST_FROM_BODY]
    return chosen


def more_in_bodies(count: int) -> list[str]:
    """The note on the figures that `leading` held back."""
    if not count:
        return []
    return [f"Headline figures come first. --all adds {counted(count, 'more figure')} from the full text."]


def outcomes(figures: Iterable[StoredClaim]) -> dict[str, Outcome]:
    """How each paper fares over all of its claims among these. Dozens of figures count as one paper."""
    return {
        paper: overall_outcome(figure.outcome or "neutral" for figure in of_paper)
        for paper, of_paper in by_paper(figures).items()
    }


def tally(of_papers: Iterable[Outcome]) -> str:
    """Such as "12 ahead, 1 behind, 3 both"."""
    counts = Counter(of_papers)
    words: dict[Outcome, str] = {"win": "ahead", "loss": "behind", "mixed": "both", "neutral": "neither"}
    return ", ".join(f"{counts[outcome]:,} {word}" for outcome, word in words.items() if counts[outcome])


def figure_rows(
    library: OpenLibrary, chosen: Sequence[StoredClaim], limit: int | None, order: Order = "newest"
) -> list[ResultRow]:
    """Only the papers whose figures are listed are unpacked."""
    if order in BY_SIZE:
        return _by_size(library, chosen, limit, sign=-1 if order == "largest" else 1)
    ids = papers.by_date(library.database, _papers_of(chosen), limit, newest_first=order == "newest")
    first = set(ids)
    of_paper = by_paper(figure for figure in chosen if figure.paper in first)
    listed: list[ResultRow] = []
    for paper in library.papers(ids):
        listed += rows_in(library, paper, of_paper[paper.id])
    return listed[:limit]


def rows_in(library: OpenLibrary, paper: LibraryPaper, figures: Iterable[StoredClaim]) -> list[ResultRow]:
    results = paper.findings.results
    return rows.result_rows(library, paper, (results[figure.number] for figure in figures))


def _by_size(library: OpenLibrary, chosen: Sequence[StoredClaim], limit: int | None, sign: int) -> list[ResultRow]:
    """Those without a factor, such as absolute figures, come last."""
    first = sorted(chosen, key=lambda figure: (figure.factor is None, sign * (figure.factor or 0)))[:limit]
    of_paper = by_paper(first)
    listed: dict[ClaimKey, ResultRow] = {}
    for paper in library.papers(of_paper):
        figures, results = of_paper[paper.id], paper.findings.results
        made = rows.rows_as_given(library, paper, [results[figure.number] for figure in figures])
        listed.update(zip((figure.key for figure in figures), made, strict=True))
    return [listed[figure.key] for figure in first]


def _papers_of(figures: Iterable[StoredClaim]) -> set[str]:
    return {figure.paper for figure in figures}


def by_paper(figures: Iterable[StoredClaim]) -> dict[str, list[StoredClaim]]:
    grouped = defaultdict(list)
    for figure in figures:
        grouped[figure.paper].append(figure)
    return grouped
