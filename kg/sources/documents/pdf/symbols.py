"""What a glyph really is, where its PDF gives a wrong character or none.

The times sign of "2.7×" comes as `£`, `3`, U+F0B4 or a control code, depending on its font. Known fonts are looked up
in `symbol_fonts.toml`. In any other, an odd glyph beside a number is a times sign if it is drawn as a slanted cross.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from kg.sources.data_files import SYMBOL_FONTS

UNKNOWN = "\ufffd"
_WORDS_SYMBOL_CODES = range(0xF020, 0xF100)
# TeX's T1 fonts keep ligatures among the control codes, and old PDFs do not translate them.
_TEX_LIGATURES = str.maketrans({"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"})
UNTRANSLATED = "[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\uffff]"
_CLEAN = str.maketrans(
    dict.fromkeys(map(chr, [*range(32), *range(127, 160), 0xFFFF]), "")
    | dict.fromkeys("\ufffe\xad\u2010\u2011", "-")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜ˇ˘˙˚¸`])([A-Za-zı])")
_ACCENTS = dict(zip("´¨ˆ˜ˇ˘˙˚¸`", "\u0301\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u0327\u0300", strict=True))


@lru_cache(maxsize=512)
def signs_of(font: str) -> dict[int, str]:
    """A table for `str.translate`. Empty for any font but the known ones."""
    known = next((family for family in SYMBOL_FONTS if re.search(family["names"], font, re.I)), None)
    if not known:
        return {}
    signs = {ord(misread): sign for misread, sign in known["signs"].items()}
    return signs | {code: signs.get(code & 0xFF, _unmoved(code)) for code in _WORDS_SYMBOL_CODES}


def _unmoved(code: int) -> str:
    """Symbol has digits and punctuation where text fonts have them, but Greek in place of the letters."""
    character = {0xB7: "•", 0xD7: "·", 0xB1: "±", 0xB0: "°"}.get(code & 0xFF, chr(code & 0xFF))
    return character if character in "•·±°0123456789!#%&()+,-./:;<=>?[]{|}~" else chr(code)


def may_be_times(glyph: str) -> bool:
    """Whether a character may be a misread sign. An x and a chi are crosses too, but mean what they say."""
    return len(glyph) == 1 and not re.match("[×✕-✘]|[xXχΧхХ]", unicodedata.normalize("NFKC", glyph))


def is_times(glyph: str, ink: Sequence[tuple[int, int]]) -> bool:
    """Where the font is missing and nothing is drawn, the code that TeX's fonts use for it must do."""
    return glyph == "\uf0b4" or (_is_cross(ink) if ink else glyph == "\x02")


def _is_cross(ink: Sequence[tuple[int, int]]) -> bool:
    """Whether these pixels make two diagonal strokes that meet in the middle of a square."""
    if len(ink) < 20:
        return False
    xs, ys = zip(*ink, strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    if not 0.8 * height < width < 1.25 * height:
        return False
    points = [((x - left) / width, (y - top) / height) for x, y in ink]
    on_a_diagonal = sum(min(abs(x - y), abs(x + y - 1)) < 0.2 for x, y in points)
    ninths = {(min(int(3 * x), 2), min(int(3 * y), 2)) for x, y in points}
    return on_a_diagonal > 0.95 * len(points) and ninths >= {(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)}


def spelled(text: str) -> str:
    """A word in plain characters."""
    if text.isascii() and text.isprintable():
        return text
    if sum(map(str.islower, text)) > 1:
        text = text.translate(_TEX_LIGATURES)
    text = re.sub(r"(?<=[\d×%])ś(?=\d)", "–", text)  # as ACM's Libertine fonts give the dash of a range
    # Left out, an unknown sign would join two numbers into one, or make seconds of microseconds.
    text = re.sub(rf"(?<=[\d%×]){UNTRANSLATED}+(?=\d)|(?<![^\d(]){UNTRANSLATED}(?=[smJW]\b)", UNKNOWN, text)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").translate(_CLEAN)
    text = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", text)
