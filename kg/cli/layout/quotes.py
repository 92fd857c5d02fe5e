"""A paper's heading, and a sentence with its quotes marked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from kg.answers.rows import OtherSentence, PaperRow, Quoted
from kg.cli import screen
from kg.cli.layout.values import readable
from kg.cli.lines import Line, line, padded, styled
from kg.cli.tables import GAP
from kg.cli.terminal import hanging
from kg.model import BY_MODEL, USER

if TYPE_CHECKING:
    from kg.answers.new.watching import MaybeQuoted
    from kg.answers.search import Match

_LONG_SENTENCE = 280
_FEWEST_BESIDE = 12


def heading(title: str, about: str) -> list[Line]:
    """What it is about follows the title where it fits."""
    name = styled(readable("title", title), "cyan")
    if (width := screen.current().width) is None:
        return [line(GAP, name, GAP, styled(about, "dim"))]
    *above, last = hanging(GAP, name)
    if (joined := line(last, GAP, styled(about, "dim"))).cell_len <= width:
        return [*above, joined]
    return [*above, last, *hanging(GAP, styled(about, "dim"))]


def paper_heading(row: PaperRow) -> list[Line]:
    return heading(row.title, " · ".join(filter(None, (row.paper, row.date))))


def sentence(rows: Sequence[Quoted | MaybeQuoted], indent: str, *, whole: bool = True) -> list[Line]:
    """The sentence that these rows share."""
    return _marked(indent, rows[0].sentence, [row.quote for row in rows], place(rows[0]), whole=whole)


def other_sentence(other: OtherSentence, indent: str) -> list[Line]:
    """Such as: card: “All runs use an H100.” (5.1 Set-up, page 7)"""
    lead = line(indent, styled(f"{', '.join(other.parts)}: ", "dim"))
    return _marked(lead, other.sentence, other.quotes, place(other), whole=len(other.quotes) > 1)


def of_card_or_rival(others: Sequence[OtherSentence]) -> list[OtherSentence]:
    """Where there is little room, these are the ones that a figure cannot do without."""
    return [other for other in others if "card" in other.parts or "against" in other.parts]


def details(row: PaperRow, named: Mapping[str, list[str]]) -> Iterator[Line]:
    """Under a paper's heading, such as: on H100, A100."""
    room = max(map(len, named), default=0)
    for word, names in named.items():
        if names and names != [row.title]:
            yield from hanging(line(GAP * 2, padded(word, room, "dim"), " "), readable(word, names))


def evidence(row: Quoted | MaybeQuoted, title: str) -> Iterator[Line]:
    """Under a paper's heading: who made the link, if not an extractor of ours, and its sentence."""
    if row.extractor == USER:
        yield line(GAP * 2, styled("corrected", "dim"))
    elif row.extractor and row.extractor.startswith(BY_MODEL):
        yield line(GAP * 2, styled(f"found by {row.extractor}", "dim"))
    if readable("sentence", row.sentence) != title:
        yield from sentence([row], GAP * 2, whole=False)


def matches(rows: Sequence[Match]) -> Iterator[Line]:
    """Each paper of a search, with its passage unless that is the title."""
    for match in rows:
        yield from paper_heading(match)
        if match.field == "authors":
            yield from hanging(line(GAP * 2, styled("by ", "dim")), readable("authors", match.authors))
        elif match.field != "title":
            yield from _marked(GAP * 2, match.passage, match.quotes, place(match), whole=False)


def place(row: Quoted | MaybeQuoted | OtherSentence | Match) -> str:
    """Where in a full text its sentence stands."""
    return ", ".join(filter(None, (readable("quote", row.paper_section), f"page {row.page}" if row.page else "")))


def _marked(
    lead: str | Line, source: str | None, quoted: Sequence[str | None], where: str, *, whole: bool
) -> list[Line]:
    words, quotes = readable("sentence", source), [readable("quote", quote) for quote in quoted]
    if not words:
        return []
    text = styled(f"“{words if whole else excerpt(words, quotes)}”" + (f" ({where})" if where else ""))
    for quote in filter(None, quotes if screen.current().is_coloured else ()):
        for found in re.finditer(rf"(?<![\w.]){re.escape(quote)}", text.plain):
            text.spans += ((found.start(), found.end(), "bold"),)
    return hanging(lead, text)


def excerpt(words: str, quotes: Sequence[str], longest: int = _LONG_SENTENCE) -> str:
    """The words of a long sentence that stand around its quotes."""
    places = [(words.find(quote), len(quote)) for quote in quotes if quote and quote in words]
    if len(words) <= longest or not places:
        return words
    at, last = min(places)[0], max(map(sum, places))
    reach = longest * 3 // 7
    lead = max(reach - (last - at) // 2, _FEWEST_BESIDE)
    start = words.rfind(" ", 0, max(min(at - lead, len(words) - 2 * reach), 0)) + 1
    end = words.find(" ", max(last + lead, start + 2 * reach))
    kept = words[start:] if end < 0 else f"{words[start:end]} …"
    return f"… {kept}" if start else kept
