"""What a page draws around its text, which decides whether a word can be seen and whether it is part of a figure.

A cropped figure often keeps the text of the page that it was cut from, and an old number may lie under a white box.
Nobody who reads the paper sees those, so they must not be quoted.
"""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as api

_DEEPEST_FORM = 12
_MOST_SHAPES = 2_000
"""More in one drawing are the points of a plot, and too slow to look at."""
_NEARLY_WHITE = 250
_RECTANGLE_SEGMENTS = (4, 5)
_THICKEST_RULE = 3.5
"""Points."""
_LARGEST_FIGURE = 0.5
"""Of the page's area. Publishers wrap a whole page in a form to stamp it."""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def within(self, other: "Box") -> "Box":
        """The part that both share, which may be empty."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    @property
    def area(self) -> float:
        return max(self.right - self.left, 0) * max(self.top - self.bottom, 0)


@dataclass(frozen=True, slots=True)
class _Form:
    """The page, or a drawing placed on it."""

    matrix: Any
    clip: Box
    is_figure: bool


@dataclass(frozen=True, slots=True)
class Placement:
    """How a piece of text lies on the page."""

    clip: Box
    in_figure: bool
    is_unpainted: bool
    """As the text that OCR lays over a scan is."""
    is_white: bool
    order: int


def address(handle: Any) -> int:
    """PDFium's handles are pointers, which do not compare."""
    return ctypes.addressof(handle.contents) if handle else 0


class Drawing:
    def __init__(self, page: Any) -> None:
        self._page = Box(*page.get_bbox())
        self._numbers = [ctypes.c_float() for _ in range(4)]
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._texts: dict[int, tuple[int, _Form]] = {}
        self._shapes: list[tuple[int, Any, _Form]] = []
        self._crowded: list[Box] = []
        self.has_image = False
        objects = [api.FPDFPage_GetObject(page.raw, index) for index in range(api.FPDFPage_CountObjects(page.raw))]
        self._whole_page = _Form(pypdfium2.PdfMatrix(), self._page, is_figure=False)
        self._walk(objects, self._whole_page, 0)

    def placement(self, text: Any) -> Placement:
        order, form = self._texts.get(address(text), (len(self._shapes), self._whole_page))
        mode = api.FPDFTextObj_GetTextRenderMode(text)
        is_filled = mode == api.FPDF_TEXTRENDERMODE_FILL
        darkest, opacity = self._fill(text)
        is_unpainted = mode == api.FPDF_TEXTRENDERMODE_INVISIBLE or (is_filled and not opacity)
        is_white = is_filled and darkest >= _NEARLY_WHITE
        return Placement(self._clip(text, form), form.is_figure, is_unpainted, is_white, order)

    def shows(self, placement: Placement, x: float, y: float) -> bool:
        """Whether text at this point is neither cut off, nor painted over, nor white on white."""
        if not placement.clip.holds(x, y):
            return False
        if any(order >= placement.order and box.holds(x, y) for order, box in self._white_boxes):
            return False
        return not placement.is_white or any(box.holds(x, y) for box in self._backgrounds)

    def strokes(self) -> Iterator[Box]:
        """The thin shapes outside figures, such as the rules of a table."""
        for _, shape, form in self._shapes:
            if not form.is_figure:
                api.FPDFPageObj_GetBounds(shape, *self._numbers)
                box = Box(*form.matrix.on_rect(*(number.value for number in self._numbers)))
                thickness, length = sorted((box.right - box.left, box.top - box.bottom))
                if thickness < _THICKEST_RULE < length < math.inf:
                    yield box

    def _walk(self, objects: list[Any], form: _Form, depth: int) -> None:
        shapes = 0
        for each in objects:
            kind = api.FPDFPageObj_GetType(each)
            if kind == api.FPDF_PAGEOBJ_TEXT:
                self._texts[address(each)] = len(self._shapes), form
            elif kind == api.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                inside = [api.FPDFFormObj_GetObject(each, index) for index in range(api.FPDFFormObj_CountObjects(each))]
                self._walk(inside, self._inner_form(each, form), depth + 1)
            elif (shapes := shapes + 1) <= _MOST_SHAPES:
                self.has_image |= kind == api.FPDF_PAGEOBJ_IMAGE
                self._shapes.append((kind, each, form))
        if shapes > _MOST_SHAPES:
            self._crowded.append(form.clip)

    def _inner_form(self, placed: Any, outer: _Form) -> _Form:
        matrix = api.FS_MATRIX()
        api.FPDFPageObj_GetMatrix(placed, matrix)
        is_figure = outer.is_figure or self._painted(placed, outer).area < _LARGEST_FIGURE * self._page.area
        return _Form(pypdfium2.PdfMatrix.from_raw(matrix).multiply(outer.matrix), self._clip(placed, outer), is_figure)

    @cached_property
    def _white_boxes(self) -> list[tuple[int, Box]]:
        return [
            (order, self._painted(shape, form))
            for order, (kind, shape, form) in enumerate(self._shapes)
            if kind == api.FPDF_PAGEOBJ_PATH
            and api.FPDFPath_CountSegments(shape) in _RECTANGLE_SEGMENTS
            and self._is_white(shape)
            and self._is_filled(shape)
            and not api.FPDFPageObj_HasTransparency(shape)
        ]

    @cached_property
    def _backgrounds(self) -> list[Box]:
        """Where white text may stand out."""
        coloured = [
            self._painted(shape, form)
            for kind, shape, form in self._shapes
            if kind != api.FPDF_PAGEOBJ_PATH or not self._is_white(shape)
        ]
        return self._crowded + coloured

    def _fill(self, shape: Any) -> tuple[int, int]:
        """The darkest of its colour's channels, and its opacity."""
        if not api.FPDFPageObj_GetFillColor(shape, *self._channels):
            return 0, 255
        red, green, blue, opacity = self._channels
        return min(red.value, green.value, blue.value), opacity.value

    def _is_white(self, shape: Any) -> bool:
        return self._fill(shape)[0] >= _NEARLY_WHITE

    def _is_filled(self, path: Any) -> bool:
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        return bool(api.FPDFPath_GetDrawMode(path, fill, stroke) and fill.value)

    def _painted(self, shape: Any, form: _Form) -> Box:
        api.FPDFPageObj_GetBounds(shape, *self._numbers)
        return Box(*form.matrix.on_rect(*(number.value for number in self._numbers))).within(self._clip(shape, form))

    def _clip(self, shape: Any, form: _Form) -> Box:
        """The box outside which nothing of it is painted."""
        box = form.clip
        clip = api.FPDFPageObj_GetClipPath(shape)
        for path in range(api.FPDFClipPath_CountPaths(clip) if clip else 0):
            points = list(self._points(clip, path))
            if points and all(math.isfinite(x + y) for x, y in points):
                xs, ys = zip(*points, strict=True)
                box = box.within(Box(*form.matrix.on_rect(min(xs), min(ys), max(xs), max(ys))))
        return box

    def _points(self, clip: Any, path: int) -> Iterator[tuple[float, float]]:
        """None of an outline that is too long to follow for each word."""
        x, y = self._numbers[:2]
        count = api.FPDFClipPath_CountPathSegments(clip, path)
        for index in range(count if count < 50 else 0):
            api.FPDFPathSegment_GetPoint(api.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
            yield x.value, y.value
