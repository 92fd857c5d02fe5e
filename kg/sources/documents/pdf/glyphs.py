"""The characters of one page, as PDFium has them and as they are drawn: where, in which type, and in what shape."""

import ctypes
import math
import re
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as api

from kg.sources.documents.pdf import symbols
from kg.sources.documents.pdf.drawing import Drawing, Placement, address

LINE_END_HYPHENS = "\ufffe\xad"
_HYPHEN_CODE = "\x02"
"""PDFium's mark for a hyphen at the end of a line, but also the code of TeX's times sign."""
_UNTRANSLATED = re.compile(rf"(?![\t\r\n]){symbols.UNTRANSLATED}")
_DIGITS_AFTER_A_FIGURE = re.compile(r"\d[×x%][.,]?(\d\d?)(?!\w)")
_BOLD = re.compile(
    r"bold|black|heavy|demi|medi(?!um)|(?:cm|sf|ec)(?:ss)?bx|cmb\d|(?:libertine|biolinum)[to]b|[.-]b$", re.I
)
_ITALIC = re.compile(r"ital|obli|cmti|sfti|(?:libertine|biolinum)[to]b?i|[.-]it?$", re.I)
_GLYPH_PIXELS = 40
_SMALLEST_LEGIBLE = 1.5
"""Points."""
_NARROWEST = 0.2
"""Points for each character of a word."""
# As a number, since pointers are slow to make and do not compare.
_TEXT_OBJECT = ctypes.cast(api.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int))


@dataclass(slots=True, eq=False)
class Run:
    """Text that is drawn in one go, and so has one font, size, colour and direction."""

    handle: Any
    font: str
    font_address: int
    signs: dict[int, str]
    size: float
    turns: int | None
    """Quarter turns against the clock. None for slanted text, such as a watermark."""
    placement: Placement


class Glyphs:
    """A character is known by its index in `characters`."""

    def __init__(self, page: Any, text: Any) -> None:
        self._page = page
        self._text = text.raw
        self._text_address = address(text.raw)
        self._left, self._bottom, self._right, self._top = page.get_bbox()
        self._matrix, self._box = api.FS_MATRIX(), api.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._runs: dict[int | None, Run] = {}
        self._fonts: dict[int, str] = {}
        self._crosses: dict[tuple[int, str], bool] = {}
        self.drawing = Drawing(page)
        self.characters = self._mended(self._read_characters(text.count_chars()))

    def run(self, index: int) -> Run:
        key = _TEXT_OBJECT(self._text_address, index)
        if not (run := self._runs.get(key)):
            run = self._runs[key] = self._read_run(api.FPDFText_GetTextObject(self._text, index), index)
        return run

    def text(self, run: Run, first: int, last: int) -> str:
        text = self.characters[first : last + 1]
        if run.signs:
            text = text.translate(run.signs)
        return "×" if first == last and self._is_times(run, first, text) else text

    def origin(self, index: int, run: Run) -> tuple[float, float]:
        api.FPDFText_GetCharOrigin(self._text, index, self._x, self._y)
        return self.upright(self._x.value, self._y.value, run.turns)

    def right_edge(self, index: int, run: Run) -> float:
        box = self._box
        api.FPDFText_GetLooseCharBox(self._text, index, box)
        x, y = (box.left, box.bottom) if run.turns in (2, 3) else (box.right, box.top)
        return self.upright(x, y, run.turns)[0]

    def extent(self, run: Run, first: int, last: int) -> tuple[float, float, float] | None:
        """The left, right and baseline of some characters, if they can be seen."""
        left, baseline = self.origin(first, run)
        right, box = self.right_edge(last, run), self._box
        if run.size < _SMALLEST_LEGIBLE and max(box.top - box.bottom, box.right - box.left) < _SMALLEST_LEGIBLE:
            return None
        is_squeezed = last > first + 1 and run.turns is not None and 0 <= right - left < _NARROWEST * (last - first)
        x, y = (2 * self._x.value + box.left + box.right) / 4, (2 * self._y.value + box.bottom + box.top) / 4
        if is_squeezed or not math.isfinite(left + right + baseline + run.size + x + y):
            return None
        return (left, right, baseline) if self.drawing.shows(run.placement, x, y) else None

    def upright(self, x: float, y: float, turns: int | None) -> tuple[float, float]:
        """From the left and from the top, once the page is turned for reading."""
        if not turns:
            return x - self._left, self._top - y
        if turns == 1:
            return y - self._bottom, x - self._left
        return (self._right - x, y - self._bottom) if turns == 2 else (self._top - y, self._right - x)

    def page_size(self, turns: int) -> tuple[float, float]:
        width, height = self._right - self._left, self._top - self._bottom
        return (height, width) if turns % 2 else (width, height)

    def _read_characters(self, count: int) -> list[str]:
        """PDFium's text of a page is quick to get, but where it leaves out control codes, its indexes are off."""
        buffer = (ctypes.c_ushort * (2 * count + 2))()
        is_whole = api.FPDFText_GetText(self._text, 0, count, buffer) == count + 1
        codes = buffer[:count] if is_whole else [0xFFFE] * count
        return [
            chr(code if code != 0xFFFE else min(api.FPDFText_GetUnicode(self._text, index), 0x10FFFF))
            for index, code in enumerate(codes)
        ]

    def _mended(self, characters: list[str]) -> str:
        given = "".join(characters)
        for found in _UNTRANSLATED.finditer(given):
            index = found.start()
            if found[0] == _HYPHEN_CODE and api.FPDFText_IsHyphen(self._text, index) == 1:
                characters[index] = LINE_END_HYPHENS[0]
            elif self._is_dash(index):
                characters[index] = "–" if re.match(r"[\d%×]", given[index - 1]) else "−"
        for found in _DIGITS_AFTER_A_FIGURE.finditer(given):
            # A font's own raised digits have the size and the baseline of its others.
            size = self.run(found.start()).size
            rise = self._outline(found.start())[2] - self._outline(found.start(1))[2]
            if rise > size / 4 and self.run(found.start(1)).size >= 0.9 * size:
                characters[found.start(1) : found.end(1)] = " " * len(found[1])
        return "".join(characters)

    def _outline(self, index: int) -> tuple[float, float, float]:
        """The width and the height of a glyph's ink, and how far down the page it ends."""
        left, right, bottom, top = sides = [ctypes.c_double() for _ in range(4)]
        api.FPDFText_GetCharBox(self._text, index, *sides)
        turns = self.run(index).turns
        x, y = self.upright(left.value, bottom.value, turns)
        other_x, other_y = self.upright(right.value, top.value, turns)
        return abs(x - other_x), abs(y - other_y), max(y, other_y)

    def _is_dash(self, index: int) -> bool:
        """Whether a glyph is a short level stroke, above the baseline."""
        run = self.run(index)
        width, height, foot = self._outline(index)
        is_flat = height < 0.11 * run.size and 0.3 * run.size < width < 1.1 * run.size
        return is_flat and 0.15 * run.size < self.origin(index, run)[1] - foot < 0.4 * run.size

    def _is_times(self, run: Run, index: int, text: str) -> bool:
        """Whether a glyph beside a number, in another font than that, is drawn as a cross."""
        before, after = self.characters[max(index - 2, 0) : index], self.characters[index + 1 : index + 2]
        if before.removesuffix(" ")[-1:].isdigit():
            digit = index - 1 - before.endswith(" ")
        elif after.isdigit():
            digit = index + 1
        else:
            return False
        if self.run(digit).font_address == run.font_address or not symbols.may_be_times(text):
            return False
        glyph = run.font_address, self.characters[index]
        if glyph not in self._crosses:
            self._crosses[glyph] = symbols.is_times(self.characters[index], self._ink(run))
        return self._crosses[glyph]

    def _ink(self, run: Run) -> list[tuple[int, int]]:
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

    def _read_run(self, handle: Any, index: int) -> Run:
        matrix = self._matrix
        api.FPDFText_GetMatrix(self._text, index, matrix)
        size = api.FPDFText_GetFontSize(self._text, index)
        angle = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
        turns = round(angle) % 4 if math.isfinite(angle) and abs(angle - round(angle)) < 0.125 else None
        if (key := address(api.FPDFTextObj_GetFont(handle))) not in self._fonts:
            self._fonts[key] = self._font(index)
        font = self._fonts[key]
        size = abs(size) * math.hypot(matrix.c, matrix.d)
        return Run(handle, font, key, symbols.signs_of(font), size, turns, self.drawing.placement(handle))

    def _font(self, index: int) -> str:
        buffer = ctypes.create_string_buffer(256)
        api.FPDFText_GetFontInfo(self._text, index, buffer, len(buffer), ctypes.c_int())
        name = buffer.value.decode("latin-1").rpartition("+")[2]
        return name + ("/" if _ITALIC.search(name) else "") + ("*" if _BOLD.search(name) else "")
