"""From lines to paragraphs, also where a column, a page or a figure cuts one in two."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kg.model import BlockKind
from kg.sources.documents.pdf.lines import CAPTION, SENTENCE_END, Line, names_with_powers, without_marks
from kg.sources.documents.pdf.sections import Style, continues_heading

Paragraph = list[Line]
_LONGEST_INTERRUPTION = 40
"""Paragraphs of footnotes, captions and labels that may lie between the two halves of a sentence."""


class Part(NamedTuple):
    """The lines that will make one block."""

    kind: BlockKind
    lines: list[Line]


class Joiner:
    """Joins lines. The paper's own spelling elsewhere says whether a hyphen at the end of a line is real."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._words: set[str] = set()
        self._names = names_with_powers(" ".join(line.text for line in lines))
        whole: set[str] = set()
        broken = False
        for line in lines:
            words = re.findall(r"\w+(?:-\w+)*", line.text.lower())[broken:]
            broken = line.text.endswith("-")
            whole.update(words[: -1 if broken else None])
        for word in whole:
            parts = word.split("-")
            self._words.update(parts, map("-".join, pairwise(parts)))

    def pieces(self, lines: Sequence[Line]) -> Iterator[str]:
        """Each line's text, with what goes between it and the next."""
        texts = [without_marks(line.text, self._names).replace("\t", " ") for line in lines]
        for text, after in zip(texts, [*texts[1:], None], strict=False):
            if after is not None and not text.endswith(("-", "—", "–", "/", "_", ":")):
                yield f"{text} "
            elif after is None or re.search(r"\S[—–]$|(?:https?:|www\.)\S*[/_]$|https?:$", text):
                yield text
            elif (left := re.search(r"(\w+)-$", text[-60:])) and (right := re.match(r"\w+", after)):
                yield text if self._keeps_hyphen(left[1], right[0]) else text[:-1]
            else:
                yield f"{text} "

    def text(self, lines: Sequence[Line]) -> str:
        return "".join(self.pieces(lines))

    def _keeps_hyphen(self, left: str, right: str) -> bool:
        if left[-1].isdigit() or right[0].isdigit() or f"{left}-{right}".lower() in self._words:
            return True
        if f"{left}{right}".lower() in self._words:
            return False
        if not (left + right).isalpha() or left[-1].isupper() != right[0].isupper():
            return True
        return all(len(half) > 2 and half.lower() in self._words for half in (left, right))


def paragraphs(lines: Iterable[Line], style: Style) -> list[Paragraph]:
    found: list[Paragraph] = []
    for line in lines:
        if found and _same_paragraph(found[-1], line, style):
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _same_paragraph(paragraph: Paragraph, line: Line, style: Style) -> bool:
    before = paragraph[-1]
    if line.heading or before.heading:
        return line.heading and continues_heading(line, before)
    if CAPTION.match(line.text) and (
        SENTENCE_END.search(before.text) or not line.is_under(before, style.leading * 1.1)
    ):
        return False
    if _is_label(before, style) and _is_label(line, style) and not CAPTION.match(paragraph[0].text):
        return line.page == before.page  # a figure's labels make one paragraph, lest each pass for a heading
    if abs(line.size - before.size) > 0.6 and abs(line.largest - before.largest) > 0.6:
        return False
    leading = style.leading
    if len(paragraph) > 1 and before.is_under(paragraph[-2], 3):
        leading = max(leading, (before.baseline - paragraph[-2].baseline) / max(before.size, 1))
    finished = bool(SENTENCE_END.search(before.text))
    if not line.is_under(before, leading * (1.15 if finished else 1.7)):
        return False
    indented = line.left - before.left > 0.6 * line.size and len(paragraph) > 1
    stops_short = max(line.right, paragraph[0].right) - before.right > (4 + len(line.text.split()[0]) / 2) * line.size
    return not (finished and (indented or stops_short or line.text.startswith("•")))


def _is_label(line: Line, style: Style) -> bool:
    return "\t" in line.text or (line.right - line.left < 0.5 * style.width and abs(line.size - style.size) > 0.6)


def _is_running_text(part: Part, style: Style) -> bool:
    first = part.lines[0]
    if part.kind != "paragraph" or abs(first.size - style.size) > 0.6 or "\t" in first.text:
        return False
    return first.width > 0.7 * style.width or first.text.endswith(".")


def mended(parts: list[Part], style: Style) -> list[Part]:
    """Put together the sentences that a column, a page or a float cut in two."""
    whole: list[Part] = []
    unfinished = None
    for part in parts:
        running = _is_running_text(part, style)
        if running and unfinished is not None and len(whole) - unfinished <= _LONGEST_INTERRUPTION:
            start, *between = whole[unfinished:]
            # Each stays on its own page: footnotes go before the paragraph, the next page's floats after it.
            earlier = [other for other in between if other.lines[0].page == start.lines[0].page < part.lines[0].page]
            start.lines.extend(part.lines)
            whole[unfinished:] = [*earlier, start, *between[len(earlier) :]]
            position = unfinished + len(earlier)
        else:
            position = len(whole)
            whole.append(part)
        last = part.lines[-1]
        if running or part.kind == "heading":
            full = last.width > 0.8 * style.width
            unfinished = position if running and full and not SENTENCE_END.search(last.text) else None
    return whole
