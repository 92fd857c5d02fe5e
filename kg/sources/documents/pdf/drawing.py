"""What a page draws around its text, which decides whether a word can be seen and whether it is part of a figure.

A cropped figure often keeps the text of the page that it was cut from, and an old number may lie under a white box.
Nobody who reads the paper sees those, so they must not be quoted.
"""

import ctypes
import math
from collections import defaultdict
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
_TOO_LIGHT_TO_READ = 242
_LEAST_OPACITY = 13
_FAINT = 0.35
"""Of black's contrast with the page."""
_OUTLINED = (api.FPDF_TEXTRENDERMODE_STROKE, api.FPDF_TEXTRENDERMODE_FILL_STROKE)
_UNPAINTED = (api.FPDF_TEXTRENDERMODE_INVISIBLE, api.FPDF_TEXTRENDERMODE_CLIP)
_BAND = 20
"""Points of the page's height."""
_MOST_BANDS = 1_000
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


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    opacity: int

    @property
    def darkest(self) -> int:
        return min(self.red, self.green, self.blue)


class Placement(NamedTuple):
    """How a piece of text lies on the page."""

    clip: Box
    in_figure: bool
    is_unpainted: bool
    """As the text that OCR lays over a scan is."""
    is_white: bool
    is_faint: bool
    """As a watermark is."""
    colour: Colour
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
        colour = self._colour(
            text, api.FPDFPageObj_GetStrokeColor if mode in _OUTLINED else api.FPDFPageObj_GetFillColor
        )
        if mode in _OUTLINED[1:] and (fill := self._colour(text)).darkest < colour.darkest:
            colour = fill
        is_unpainted = mode in _UNPAINTED or colour.opacity < _LEAST_OPACITY
        is_white = colour.darkest >= _TOO_LIGHT_TO_READ
        is_faint = not (is_white or is_unpainted) and (255 - colour.darkest) * colour.opacity < _FAINT * 255 * 255
        return Placement(self._clip(text, form), form.is_figure, is_unpainted, is_white, is_faint, colour, order)

    def shows(self, placement: Placement, x: float, y: float) -> bool:
        """Whether text at this point is neither cut off, nor painted over, nor in the colour of what lies under it."""
        if not placement.clip.holds(x, y):
            return False
        for order, box, colour in self._boxes.get(int(y // _BAND), ()):
            if not box.holds(x, y):
                continue
            if (order >= placement.order or colour == placement.colour) and self._paints(order, x, y):
                between = self._shapes[order + 1 : placement.order]
                if not any(self._painted(shape, form).holds(x, y) for _, shape, form in between):
                    return False
        return not placement.is_white or any(box.holds(x, y) for box in self._backgrounds)

    def strokes(self) -> Iterator[Box]:
        """The thin shapes outside figures, such as the rules of a table."""
        for _, shape, form in self._shapes:
            if not form.is_figure:
                box = self._bounds(shape, form)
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
    def _boxes(self) -> dict[int, list[tuple[int, Box, Colour]]]:
        """The filled ones, in each band of the page that they reach into. In a figure, only white ones hide text."""
        bands = defaultdict(list)
        for order, (kind, shape, form) in enumerate(self._shapes):
            if kind != api.FPDF_PAGEOBJ_PATH or api.FPDFPath_CountSegments(shape) not in _RECTANGLE_SEGMENTS:
                continue
            colour = self._colour(shape)
            if (colour.darkest >= _NEARLY_WHITE or not form.is_figure) and self._is_filled(shape):
                box = self._bounds(shape, form).within(self._page)
                if min(box.right - box.left, box.top - box.bottom) > _THICKEST_RULE:
                    for band in range(int(box.bottom // _BAND), int(box.top // _BAND) + 1)[:_MOST_BANDS]:
                        bands[band].append((order, box, colour))
        return bands

    def _paints(self, order: int, x: float, y: float) -> bool:
        """Whether one of `_boxes` is an upright rectangle, and solid at this point."""
        _, shape, form = self._shapes[order]
        segments = (api.FPDFPath_GetPathSegment(shape, index) for index in range(api.FPDFPath_CountSegments(shape)))
        corners = {(round(x, 1), round(y, 1)) for x, y in map(self._point, segments)}
        is_rectangle = len(corners) == 4 and all(len(set(values)) == 2 for values in zip(*corners, strict=True))
        return is_rectangle and not api.FPDFPageObj_HasTransparency(shape) and self._clip(shape, form).holds(x, y)

    @cached_property
    def _backgrounds(self) -> list[Box]:
        """Where white text may stand out."""
        coloured = [
            self._painted(shape, form)
            for kind, shape, form in self._shapes
            if kind != api.FPDF_PAGEOBJ_PATH or (self._colour(shape).darkest < _NEARLY_WHITE and self._is_filled(shape))
        ]
        return self._crowded + coloured

    def _colour(self, shape: Any, getter: Any = api.FPDFPageObj_GetFillColor) -> Colour:
        red, green, blue, opacity = self._channels
        if not getter(shape, red, green, blue, opacity):
            return Colour(0, 0, 0, 255)
        return Colour(red.value, green.value, blue.value, opacity.value)

    def _is_filled(self, path: Any) -> bool:
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        return bool(api.FPDFPath_GetDrawMode(path, fill, stroke) and fill.value)

    def _painted(self, shape: Any, form: _Form) -> Box:
        return self._bounds(shape, form).within(self._clip(shape, form))

    def _bounds(self, shape: Any, form: _Form) -> Box:
        left, bottom, right, top = self._numbers
        api.FPDFPageObj_GetBounds(shape, left, bottom, right, top)
        box = left.value, bottom.value, right.value, top.value
        return Box(*(box if form is self._whole_page else form.matrix.on_rect(*box)))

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
        count = api.FPDFClipPath_CountPathSegments(clip, path)
        for index in range(count if count < 50 else 0):
            yield self._point(api.FPDFClipPath_GetPathSegment(clip, path, index))

    def _point(self, segment: Any) -> tuple[float, float]:
        x, y = self._numbers[:2]
        api.FPDFPathSegment_GetPoint(segment, x, y)
        return x.value, y.value
