"""The words that can be seen on one page, with the page turned so that most of them are upright."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from kg.sources.documents.pdf import symbols
from kg.sources.documents.pdf.glyphs import LINE_END_HYPHENS, Glyphs, Run
from kg.sources.documents.pdf.words import Page, Rule, Word

_WORD = re.compile(rf"(?:[^\s{LINE_END_HYPHENS}]|[\x1c-\x1f])+[{LINE_END_HYPHENS}]?")
_ENDS_FIGURE = re.compile(r"\d[×x%]?$")
_SIGNED = re.compile(r"[−–-]?\d")
_RAISED = re.compile(r"(?!st|nd|rd|th|o\b)[−\w-]")
"""An exponent or a footnote's mark, but not the end of "2nd" or a degree sign."""
_MOST_IN_A_LINE = 20
_SMALLEST_WATERMARK = 16
"""Points."""


class PageReader:
    """Looks at each word's first and last character only, unless they differ: several times faster than at all."""

    def __init__(self, page: Any, text: Any) -> None:
        self._glyphs = Glyphs(page, text)

    def read(self) -> Page:
        glyphs = self._glyphs
        painted: dict[int | None, list[Word]] = defaultdict(list)
        unpainted: dict[int | None, list[Word]] = defaultdict(list)
        for run, word in self._words():
            (unpainted if run.placement.is_unpainted else painted)[run.turns].append(word)
        is_scan = glyphs.drawing.has_image and sum(map(len, unpainted.values())) > sum(map(len, painted.values()))
        words = unpainted | {turns: unpainted[turns] + painted[turns] for turns in painted} if is_scan else painted
        lengths = Counter({turns: sum(len(word.text) for word in words[turns]) for turns in words if turns is not None})
        upright, *others = [turns for turns, _ in lengths.most_common()] or [0]
        sideways = tuple(Page(*glyphs.page_size(turns), words[turns], turns=(turns - upright) % 4) for turns in others)
        rules = self._rules(upright)
        return Page(*glyphs.page_size(upright), words.get(upright, []), sideways, glyphs.drawing.has_image, rules)

    def _words(self) -> Iterator[tuple[Run, Word]]:
        """Without watermarks, and once only where a word is drawn twice to look bold."""
        lefts: dict[tuple[str, int, bool], list[float]] = defaultdict(list)
        for found in _WORD.finditer(self._glyphs.characters):
            for text, run, first, last in self._parts(found[0], found.start()):
                if run.placement.is_faint and run.size >= _SMALLEST_WATERMARK:
                    continue
                if (extent := self._glyphs.extent(run, first, last)) and (text := symbols.spelled(text)):
                    left, _, baseline = extent
                    same = lefts[text, round(baseline), run.placement.is_unpainted]
                    if not same or all(abs(left - other) > run.size / 10 for other in same[-_MOST_IN_A_LINE:]):
                        same.append(left)
                        yield run, Word(text, *extent, run.size, run.font, run.placement.in_figure)

    def _rules(self, turns: int) -> tuple[Rule, ...]:
        """A level rule that is drawn cell by cell comes as one."""
        level: list[Rule] = []
        upright: list[Rule] = []
        for box in self._glyphs.drawing.strokes():
            xs, ys = zip(*(self._glyphs.upright(x, y, turns) for x, y in (box[:2], box[2:])), strict=True)
            rule = Rule(min(xs), max(xs), min(ys), max(ys))
            (level if rule.is_level else upright).append(rule)
        joined: list[Rule] = []
        for rule in sorted(level, key=lambda rule: (round(rule.top), rule.left)):
            if joined and round(joined[-1].top) == round(rule.top) and rule.left < joined[-1].right + 1:
                joined[-1] = joined[-1]._replace(right=max(joined[-1].right, rule.right))
            else:
                joined.append(rule)
        return (*joined, *upright)

    def _parts(self, word: str, first: int) -> list[tuple[str, Run, int, int]]:
        """A word, or its parts where one is raised or stands apart: an A100 with footnote 1 is no A1001."""
        glyphs, last = self._glyphs, first + len(word) - 1
        run = glyphs.run(first)
        if first == last or (glyphs.run(last) is run and not (len(word) < 4 and word.isdigit())):
            return [(glyphs.text(run, first, last), run, first, last)]
        parts: list[tuple[str, Run, int, int]] = []
        for other, start, end in self._pieces(first, last):
            piece = glyphs.text(other, start, end)
            if parts and not self._starts_word(*parts[-1], other, start):
                text, run, start, _ = parts.pop()
                parts.append((text + piece, run, start, end))
            else:
                parts.append((piece, other, start, end))
        return parts

    def _pieces(self, first: int, last: int) -> Iterator[tuple[Run, int, int]]:
        """Each run of a word, without what is hidden among the rest, as Springer puts a white dot before formulas."""
        groups = [(run, list(indexes)) for run, indexes in groupby(range(first, last + 1), self._glyphs.run)]
        inked = [group for group in groups if not (group[0].placement.is_white or group[0].placement.is_unpainted)]
        for run, indexes in inked or groups:
            # Distiller spaces out a string of two or three characters to make a gap, which PDFium does not see.
            if len(indexes) < 4 and any(self._glyphs.characters[index].isdigit() for index in indexes):
                yield from ((run, index, index) for index in indexes)
            else:
                yield run, indexes[0], indexes[-1]

    def _starts_word(self, text: str, run: Run, start: int, end: int, other: Run, index: int) -> bool:
        """Whether the character at `index` is apart from the `text` that so far goes from `start` to `end`."""
        glyphs = self._glyphs
        is_digit, follows_digit = glyphs.characters[index].isdigit(), text[-1].isdigit()
        if abs(other.size - run.size) > run.size / 10:
            rise = glyphs.origin(start, run)[1] - glyphs.origin(index, other)[1]
            ahead = glyphs.characters[index : index + 2]
            follows_figure = _ENDS_FIGURE.search(text[-2:]) and _RAISED.match(ahead)
            is_first_small = glyphs.run(end).size > 1.1 * other.size
            starts_mark = rise > run.size / 5 and is_first_small and (follows_figure or _SIGNED.match(ahead))
            ends_mark = -rise > other.size / 5 and other.size > run.size
            is_subscript = -rise > run.size / 10 and is_first_small and is_digit and follows_digit
            if starts_mark or ends_mark or is_subscript:
                return True
        if not (is_digit or follows_digit or index > end + 1):
            return False
        if run.placement.clip != other.placement.clip and not glyphs.extent(other, index, index):
            return True
        gap = glyphs.origin(index, other)[0] - glyphs.right_edge(end, run)
        return gap > run.size * (0.15 if index > end + 1 else 0.4)
