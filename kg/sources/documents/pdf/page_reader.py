"""The words that can be seen on one page, with the page turned so that most of them are upright."""

import ctypes
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pypdfium2.raw as api

from kg.sources.documents.pdf import symbols
from kg.sources.documents.pdf.drawing import Drawing, Placement, address
from kg.sources.documents.pdf.words import Page, Rule, Word

_LINE_END_HYPHENS = "\ufffe\xad"
_HYPHEN_CODE = "\x02"
"""PDFium's mark for a hyphen at the end of a line, but also the code of TeX's times sign."""
_WORD = re.compile(rf"(?:[^\s{_LINE_END_HYPHENS}]|[\x1c-\x1f])+[{_LINE_END_HYPHENS}]?")
_BOLD = re.compile(
    r"bold|black|heavy|demi|medi(?!um)|(?:cm|sf|ec)(?:ss)?bx|cmb\d|(?:libertine|biolinum)[to]b|[.-]b$", re.I
)
_ITALIC = re.compile(r"ital|obli|cmti|sfti|(?:libertine|biolinum)[to]b?i|[.-]it?$", re.I)
_WITHOUT_SPACING = str.maketrans("\t\r\n", "   ")
_SMALLEST_LEGIBLE = 1.5
"""Points."""
_GLYPH_PIXELS = 40


@dataclass(frozen=True, slots=True)
class _Run:
    """Text that is drawn in one go, and so has one font, size, colour and direction."""

    handle: Any
    font: str
    font_address: int
    signs: dict[int, str]
    size: float
    turns: int | None
    """Quarter turns against the clock. None for slanted text, such as a watermark."""
    placement: Placement


class PageReader:
    """Looks at each word's first and last character only, unless they differ: several times faster than at all."""

    def __init__(self, page: Any, text: Any) -> None:
        self._page = page
        self._text = text.raw
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self._drawing = Drawing(page)
        self._matrix, self._box = api.FS_MATRIX(), api.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._runs: dict[int, _Run] = {}
        self._fonts: dict[int, str] = {}
        self._crosses: dict[tuple[int, str], bool] = {}
        self._characters = self._read_characters(text.count_chars())

    def read(self) -> Page:
        painted: dict[int | None, list[Word]] = defaultdict(list)
        unpainted: dict[int | None, list[Word]] = defaultdict(list)
        for found in _WORD.finditer(self._characters):
            for text, run, first, last in self._parts(found.start(), found.end() - 1):
                if word := self._word(text, run, first, last):
                    (unpainted if run.placement.is_unpainted else painted)[run.turns].append(word)
        is_scan = self._drawing.has_image and sum(map(len, unpainted.values())) > sum(map(len, painted.values()))
        words = unpainted | {turns: unpainted[turns] + painted[turns] for turns in painted} if is_scan else painted
        lengths = Counter({turns: sum(len(word.text) for word in words[turns]) for turns in words if turns is not None})
        upright, *others = [turns for turns, _ in lengths.most_common()] or [0]
        sideways = tuple(Page(*self._size(turns), words[turns], turns=(turns - upright) % 4) for turns in others)
        rules = self._rules(upright)
        return Page(*self._size(upright), words.get(upright, []), sideways, self._drawing.has_image, rules)

    def _rules(self, turns: int) -> tuple[Rule, ...]:
        """A level rule that is drawn cell by cell comes as one."""
        level: list[Rule] = []
        upright: list[Rule] = []
        for box in self._drawing.strokes():
            xs, ys = zip(self._upright(*box[:2], turns), self._upright(*box[2:], turns), strict=True)
            rule = Rule(min(xs), max(xs), min(ys), max(ys))
            (level if rule.is_level else upright).append(rule)
        joined: list[Rule] = []
        for rule in sorted(level, key=lambda rule: (round(rule.top), rule.left)):
            if joined and round(joined[-1].top) == round(rule.top) and rule.left < joined[-1].right + 1:
                joined[-1] = joined[-1]._replace(right=max(joined[-1].right, rule.right))
            else:
                joined.append(rule)
        return (*joined, *upright)

    def _read_characters(self, count: int) -> str:
        characters = [chr(min(api.FPDFText_GetUnicode(self._text, index), 0x10FFFF)) for index in range(count)]
        for found in re.finditer(_HYPHEN_CODE, "".join(characters)):
            if api.FPDFText_IsHyphen(self._text, found.start()) == 1:
                characters[found.start()] = _LINE_END_HYPHENS[0]
        for found in re.finditer(symbols.UNTRANSLATED, "".join(characters).translate(_WITHOUT_SPACING)):
            if self._is_dash(index := found.start()):
                characters[index] = "–" if re.match(r"[\d%×]", characters[index - 1]) else "−"
        return "".join(characters)

    def _is_dash(self, index: int) -> bool:
        """Whether a glyph is a short level stroke, above the baseline."""
        run = self._run(index)
        left, right, bottom, top = sides = [ctypes.c_double() for _ in range(4)]
        api.FPDFText_GetCharBox(self._text, index, *sides)
        x, y = self._upright(left.value, bottom.value, run.turns)
        other_x, other_y = self._upright(right.value, top.value, run.turns)
        is_flat = abs(y - other_y) < 0.11 * run.size and 0.3 * run.size < abs(x - other_x) < 1.1 * run.size
        return is_flat and 0.15 * run.size < self._origin(index, run)[1] - y < 0.4 * run.size

    def _parts(self, first: int, last: int) -> Iterator[tuple[str, _Run, int, int]]:
        """A word, or its parts where one is raised or stands apart: an A100 with footnote 1 is no A1001."""
        run = self._run(first)
        is_short_number = last - first < 3 and self._characters[first : last + 1].isdigit()
        if first == last or (self._run(last) is run and not is_short_number):
            yield self._translated(run, first, last), run, first, last
            return
        text, start, end = "", first, first
        for other, begins, ends in self._pieces(first, last):
            piece = self._translated(other, begins, ends)
            if text and self._starts_word(run, start, end, other, begins):
                yield text, run, start, end
                text = ""
            if not text:
                run, start = other, begins
            text, end = text + piece, ends
        if text:
            yield text, run, start, end

    def _pieces(self, first: int, last: int) -> Iterator[tuple[_Run, int, int]]:
        """Each run of a word, without what is hidden among the rest, as Springer puts a white dot before formulas."""
        groups = [(run, list(indexes)) for run, indexes in groupby(range(first, last + 1), self._run)]
        inked = [group for group in groups if not (group[0].placement.is_white or group[0].placement.is_unpainted)]
        for run, indexes in inked or groups:
            # Distiller spaces out a string of two or three characters to make a gap, which PDFium does not see.
            if len(indexes) < 4 and any(self._characters[index].isdigit() for index in indexes):
                yield from ((run, index, index) for index in indexes)
            else:
                yield run, indexes[0], indexes[-1]

    def _starts_word(self, run: _Run, start: int, end: int, other: _Run, index: int) -> bool:
        """Whether the character at `index` is apart from the word that so far goes from `start` to `end`."""
        is_digit, follows_digit = self._characters[index].isdigit(), self._characters[end].isdigit()
        if (
            run.placement.clip != other.placement.clip
            and (is_digit or follows_digit)
            and self._is_cut_off(index, other)
        ):
            return True
        if abs(other.size - run.size) > run.size / 10:
            rise = self._origin(start, run)[1] - self._origin(index, other)[1]
            is_subscript = -rise > run.size / 10 and self._run(end).size > 1.1 * other.size
            is_raised = rise > run.size / 5 and self._run(end) is not other
            is_negative = follows_digit and self._characters[index] in "−-"
            starts_mark = ((is_digit or is_negative) and is_raised) or (is_digit and follows_digit and is_subscript)
            ends_mark = -rise > other.size / 5 and other.size > run.size
            if starts_mark or ends_mark:
                return True
        if not (is_digit or follows_digit or index > end + 1):
            return False
        gap = self._origin(index, other)[0] - self._right_edge(end, run)
        return gap > run.size * (0.15 if index > end + 1 else 0.4)

    def _is_cut_off(self, index: int, run: _Run) -> bool:
        box = self._box
        api.FPDFText_GetLooseCharBox(self._text, index, box)
        return not run.placement.clip.holds((box.left + box.right) / 2, (box.bottom + box.top) / 2)

    def _translated(self, run: _Run, first: int, last: int) -> str:
        text = self._characters[first : last + 1]
        sign = text.translate(run.signs) if run.signs else text
        return "×" if first == last and symbols.may_be_times(sign) and self._is_times(run, first) else sign

    def _is_times(self, run: _Run, index: int) -> bool:
        """Whether a glyph that follows a number, in another font than that, is drawn as a cross."""
        number = re.search(r"\d ?$", self._characters[max(index - 2, 0) : index])
        if not number or self._run(index - len(number[0])).font_address == run.font_address:
            return False
        glyph = run.font_address, self._characters[index]
        if glyph not in self._crosses:
            self._crosses[glyph] = symbols.is_times(self._characters[index], self._ink(run))
        return self._crosses[glyph]

    def _ink(self, run: _Run) -> list[tuple[int, int]]:
        """The pixels of a run that is as small as one glyph."""
        left, bottom, right, top = bounds = [ctypes.c_float() for _ in range(4)]
        api.FPDFPageObj_GetBounds(run.handle, *bounds)
        extent = max(right.value - left.value, top.value - bottom.value)
        if not 0 < extent < math.inf:
            return []
        drawn = api.FPDFTextObj_GetRenderedBitmap(self._page.pdf, self._page, run.handle, _GLYPH_PIXELS / extent)
        if not drawn:
            return []
        try:
            stride = api.FPDFBitmap_GetStride(drawn)
            pixels = ctypes.string_at(api.FPDFBitmap_GetBuffer(drawn), stride * api.FPDFBitmap_GetHeight(drawn))
        finally:
            api.FPDFBitmap_Destroy(drawn)
        return [divmod(index, stride // 4) for index, opacity in enumerate(pixels[3::4]) if opacity > 127]

    def _word(self, text: str, run: _Run, first: int, last: int) -> Word | None:
        box = self._box
        right = self._right_edge(last, run)
        left, baseline = self._origin(first, run)
        middle = (2 * self._x.value + box.left + box.right) / 4, (2 * self._y.value + box.bottom + box.top) / 4
        is_legible = max(run.size, box.top - box.bottom, box.right - box.left) >= _SMALLEST_LEGIBLE
        if not (is_legible and self._drawing.shows(run.placement, *middle) and (text := symbols.spelled(text))):
            return None
        if not math.isfinite(left + right + baseline + run.size):
            return None
        return Word(text, left, right, baseline, run.size, run.font, run.placement.in_figure)

    def _right_edge(self, index: int, run: _Run) -> float:
        box = self._box
        api.FPDFText_GetLooseCharBox(self._text, index, box)
        corner = (box.left, box.bottom) if run.turns in (2, 3) else (box.right, box.top)
        return self._upright(*corner, run.turns)[0]

    def _origin(self, index: int, run: _Run) -> tuple[float, float]:
        api.FPDFText_GetCharOrigin(self._text, index, self._x, self._y)
        return self._upright(self._x.value, self._y.value, run.turns)

    def _upright(self, x: float, y: float, turns: int | None) -> tuple[float, float]:
        """From the left and from the top, once the page is turned for reading."""
        match turns:
            case 1:
                return y - self._bottom, x - self._left
            case 2:
                return self._right - x, y - self._bottom
            case 3:
                return self._top - y, self._right - x
        return x - self._left, self._top - y

    def _size(self, turns: int) -> tuple[float, float]:
        width, height = self._right - self._left, self._top - self._bottom
        return (height, width) if turns % 2 else (width, height)

    def _run(self, index: int) -> _Run:
        handle = api.FPDFText_GetTextObject(self._text, index)
        if (key := address(handle)) not in self._runs:
            self._runs[key] = self._read_run(handle, index)
        return self._runs[key]

    def _read_run(self, handle: Any, index: int) -> _Run:
        matrix = self._matrix
        api.FPDFText_GetMatrix(self._text, index, matrix)
        size = api.FPDFText_GetFontSize(self._text, index)
        angle = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
        turns = round(angle) % 4 if math.isfinite(angle) and abs(angle - round(angle)) < 0.125 else None
        if (key := address(api.FPDFTextObj_GetFont(handle))) not in self._fonts:
            self._fonts[key] = self._font(index)
        font = self._fonts[key]
        size = abs(size) * math.hypot(matrix.c, matrix.d)
        return _Run(handle, font, key, symbols.signs_of(font), size, turns, self._drawing.placement(handle))

    def _font(self, index: int) -> str:
        buffer = ctypes.create_string_buffer(256)
        api.FPDFText_GetFontInfo(self._text, index, buffer, len(buffer), ctypes.c_int())
        name = buffer.value.decode("latin-1").rpartition("+")[2]
        return name + ("/" if _ITALIC.search(name) else "") + ("*" if _BOLD.search(name) else "")
