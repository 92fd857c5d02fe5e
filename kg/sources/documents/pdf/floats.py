"""What stands apart from the running text: captions, the tables and figures that they locate, and footnotes."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from kg.sources.documents.pdf import tables
from kg.sources.documents.pdf.lines import CAPTION, SENTENCE_END, Line
from kg.sources.documents.pdf.prose import Part
from kg.sources.documents.pdf.sections import NUMBERED, Style
from kg.sources.documents.pdf.words import Rule

_FOOTNOTE_MARK = re.compile(r"[*∗†‡§¶⋆]|\d{1,2} ?[A-Zh]")
_NOTICE = re.compile(r"Permission to make|This work is licensed|©|Copyright\b|Proceedings of the|Manuscript received")
_ROWS_APART = 3.2
"""At most, in sizes of the running text."""


def find(lines: Sequence[Line], style: Style, rules: Sequence[Sequence[Rule]]) -> dict[Line, list[Part]]:
    """Each float or footnote, under the line at whose place in the reading order it is to stand."""
    found: dict[Line, list[Part]] = {}
    for page, on_page in groupby(lines, key=lambda line: line.page):
        found.update(_Page(list(on_page), style, rules[page]).floats())
    return found


class _Page:
    def __init__(self, lines: list[Line], style: Style, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._lines = lines
        self._style = style
        self._captions = list(self._find_captions())
        self._taken = {line for caption in self._captions for line in caption}
        self._prose = self._find_prose()
        self._top_down = sorted(lines, key=lambda line: line.baseline)

    def floats(self) -> Iterator[tuple[Line, list[Part]]]:
        # A figure takes all that is left above its caption, so it comes last.
        for caption in sorted(self._captions, key=lambda caption: caption[0].text.startswith("F")):
            inside = self._take(self._figure(caption) if caption[0].text.startswith("F") else self._rows(caption))
            parts = [Part("caption", caption), *self._contents(caption[0].text, inside)]
            yield caption[0], sorted(parts, key=lambda part: part.lines[0].baseline)
        for footnote in self._footnotes():
            yield footnote[0], [Part("footnote", self._take(footnote))]
        if drawn := self._take([line for line in self._lines if self._is_drawn(line)]):
            yield drawn[0], [Part("figure", drawn)]

    def _contents(self, caption: str, lines: list[Line]) -> list[Part]:
        if not lines:
            return []
        if not (caption.startswith("T") or (caption.startswith("F") and tables.is_table(lines, self._rules))):
            return [Part("figure", lines)]
        if not any("\t" in line.text for line in lines) and len(lines) == len(tables.printed_rows(lines)):
            return [Part("paragraph", lines)]  # more of the caption, or a table of one column
        below = self._below_last_rule(lines)
        table = Part("table", [line for line in lines if line not in below])
        is_note = any(len(line.words) > 5 for line in below) and not any(line.in_figure for line in below)
        return [table, Part("footnote" if is_note else "figure", below)] if below else [table]

    def _below_last_rule(self, table: list[Line]) -> list[Line]:
        """A table's notes, or the labels of a plot that follows it."""
        level = sorted(
            (rule for rule in tables.rules_of(table, self._rules) if rule.is_level), key=lambda rule: rule.top
        )
        across = [rule.top for rule in level if rule.left < level[0].left + 2 and rule.right > level[0].right - 2]
        inside = [line for line in table if across and line.baseline < across[-1]]
        below = [line for line in table if line not in inside]
        if len(across) < 2 or len(inside) < 2 or not below:
            return []
        last, first = max(inside, key=lambda line: line.baseline), min(below, key=lambda line: line.baseline)
        is_cut_up = any(line.text.count("\t") > line.starts_raised for line in below)
        goes_on = (first.size, first.font) == (last.size, last.font) and first.text.count("\t") >= last.text.count("\t")
        if len(across) == 2:  # these may be the rules around its headings
            return [] if is_cut_up or any(len(line.words) < 3 for line in below[:-1]) else below
        return [] if is_cut_up and goes_on else below

    def _take(self, lines: list[Line]) -> list[Line]:
        """Those that are still free, in reading order."""
        free = set(lines) - self._taken
        self._taken |= free
        return [line for line in self._lines if line in free]

    def _find_captions(self) -> Iterator[list[Line]]:
        for index, line in enumerate(self._lines):
            if not CAPTION.match(line.text) or (index and self._is_mid_sentence(line, self._lines[index - 1])):
                continue
            caption = [line]
            for after in self._lines[index + 1 :]:
                if not self._continues_caption(caption, after):
                    break
                caption.append(after)
            yield caption

    def _is_mid_sentence(self, line: Line, before: Line) -> bool:
        """As where a line ends in "shown in" and the next starts with "Table 2. The"."""
        follows = line.is_under(before, self._style.leading * 1.1) and abs(line.size - before.size) < 0.3
        return follows and "\t" not in before.text and not SENTENCE_END.search(before.text)

    def _continues_caption(self, caption: list[Line], line: Line) -> bool:
        last = caption[-1]
        is_cut_up = "\t" in line.text or line.in_figure != last.in_figure
        if is_cut_up or CAPTION.match(line.text) or not line.is_under(last, max(self._style.leading * 1.15, 1.45)):
            return False
        if len(caption) == 1 and len(last.words) <= 2:  # "TABLE I" above its words
            return True
        if last.text.isupper() and line.text.isupper():
            return True
        is_full = last.width > 0.9 * max(caption[0].width, line.width, 0.3 * self._style.width)
        is_open = not SENTENCE_END.search(last.text) or last.width > 0.85 * self._style.width or len(caption) > 1
        is_code = caption[0].text.startswith("Algorithm") and not line.text[0].islower()
        return abs(line.size - last.size) < 1.1 and is_full and is_open and not is_code

    def _find_prose(self) -> set[Line]:
        prose: set[Line] = set()
        for before, line in pairwise([None, *self._lines]):
            if not line or line in self._taken or self._is_drawn(line) or abs(line.size - self._style.size) > 0.6:
                continue
            goes_on = before and before in prose and line.is_under(before, self._style.leading * 1.25)
            if self._is_sentence(line) or (goes_on and line.text.count("\t") < 2):
                prose.add(line)
        return prose

    def _is_sentence(self, line: Line) -> bool:
        words = line.text.split()
        small = sum(word.islower() for word in words)
        is_wide = line.width > 0.4 * self._style.width and "\t" not in line.text
        return is_wide and small >= max(4, 0.4 * len(words)) and line.font == self._style.font

    def _is_drawn(self, line: Line) -> bool:
        return line.in_figure and (line.size, line.font) != (self._style.size, self._style.font)

    def _figure(self, caption: list[Line]) -> list[Line]:
        """Above its caption, but for short lines of the text that precedes a picture."""
        plain = self._style.size, self._style.font
        above = self._beside(caption, -1)
        return [line for line in above if (line.size, line.font) != plain or "\t" in line.text or line.text[0] == "("]

    def _rows(self, caption: list[Line]) -> list[Line]:
        """A table or a listing: the lines that follow closely on one side of the caption."""
        sides = []
        for direction, edge in (1, caption[-1]), (-1, caption[0]):
            rows = [edge]
            for line in self._beside(caption, direction):
                room = _ROWS_APART * self._style.size * (1.4 if len(rows) == 1 else 1)
                if abs(line.baseline - rows[-1].baseline) > room or (rows[1:] and line.in_figure != rows[1].in_figure):
                    break
                if rows[2:] and self._is_text_again(line, rows[1:]):
                    break
                rows.append(line)
            if len(rows) > 2:
                is_ruled = sum(rule.is_level for rule in tables.rules_of(rows[1:], self._rules)) > 1
                sides.append(((not is_ruled, rows[1].in_figure, abs(rows[1].baseline - edge.baseline)), rows[1:]))
        return min(sides, key=lambda side: side[0])[1] if sides else []

    def _is_text_again(self, line: Line, rows: list[Line]) -> bool:
        """A line in the size of the running text, well clear of a table, that is no row of it."""
        top, bottom = sorted((rows[-1].baseline, line.baseline))
        if abs(line.size - self._style.size) > 0.3 or bottom - top < 1.9 * line.size:
            return False
        is_larger = all(row.size < line.size - 0.6 for row in rows)
        is_whole = "\t" not in NUMBERED.sub("", line.text, count=1) and line.width > 0.6 * self._style.width
        return is_larger or is_whole

    def _beside(self, caption: list[Line], direction: int) -> Iterator[Line]:
        """The lines below (1) or above (-1) a caption in its column, nearest first, up to the running text."""
        left, right = min(line.left for line in caption), max(line.right for line in caption)
        column_left, column_right = self._column(caption, left, right)
        edge = caption[-1 if direction > 0 else 0].baseline
        for line in self._top_down[::direction]:
            in_line = line.left < right and left < line.right
            in_column = in_line or column_left < (line.left + line.right) / 2 < column_right
            if (line.baseline - edge) * direction <= 0 or not in_column:
                continue
            if line in self._prose or line in self._taken or self._starts_section(line):
                if in_line or (line in self._prose and abs(line.baseline - edge) > 2 * line.size):
                    return
            else:
                yield line

    def _column(self, caption: list[Line], left: float, right: float) -> tuple[float, float]:
        """The half of the page that a caption stands in, or all of it."""
        middle, slack = self._style.middle, 2 * self._style.size
        has_neighbour = any(
            abs(line.baseline - caption[0].baseline) < 4 * slack and (line.left > right or line.right < left)
            for line in (*self._prose, *(other[0] for other in self._captions))
            if line.width > self._style.width / 4
        )
        if self._style.columns == 1 and not has_neighbour:
            return -math.inf, math.inf
        return middle if left > middle - slack else -math.inf, middle if right < middle + slack else math.inf

    def _starts_section(self, line: Line) -> bool:
        is_prominent = line.largest > 1.08 * self._style.size or NUMBERED.match(line.text)
        return bool(line.heading and is_prominent and line.largest > 0.88 * self._style.size)

    def _footnotes(self) -> Iterator[list[Line]]:
        """Small type at the foot of a column, from each mark on."""
        footnote: list[Line] = []
        for line in self._lines:
            if line in self._taken or self._is_drawn(line) or line.size > self._style.size + 0.3:
                continue
            is_small = line.size < self._style.size - 0.6
            is_marked = line.starts_raised or (is_small and bool(_FOOTNOTE_MARK.match(line.text)))
            is_notice = is_small and bool(_NOTICE.match(line.text))
            if (is_marked or is_notice) and "\t" not in line.text and self._is_at_foot(line):
                if footnote:
                    yield footnote
                footnote = [line]
            elif footnote and line.is_under(footnote[-1], 2.5) and line.size < footnote[0].size + 1.1:
                footnote.append(line)
        if footnote:
            yield footnote

    def _is_at_foot(self, line: Line) -> bool:
        column = [other for other in self._prose if other.overlaps(line) and other is not line]
        is_small = line.size < self._style.size - 0.6
        has_room = is_small or not any(line.is_under(other, self._style.leading * 1.3) for other in column)
        is_low = any(other.baseline < line.baseline for other in self._prose)
        return has_room and is_low and all(other.baseline < line.baseline for other in column)
