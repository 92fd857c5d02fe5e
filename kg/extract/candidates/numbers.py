"""Numbers as people write them: 1,384 and 1 500, 12,5 and 2·5, 10³ and 1e3, twenty, and 1.2M or 20 thousand.

The patterns are parts of larger ones, for `re.VERBOSE` and `re.IGNORECASE`.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from kg.extract.document import Document, Mention, Passage

WORDS = {
    "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11,
    "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18,
    "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80,
    "ninety": 90, "hundred": 100, "thousand": 1000, "million": 10**6,
}  # fmt: skip
_MAGNITUDES = {
    "hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12, "k": 3, "m": 6, "b": 9, "g": 9,
}  # fmt: skip

DIGITS = r"(?:\d{1,3}(?:[,']\d{3})+(?!\d)|\d{1,12})(?:\.\d{1,9})?"
_POWER = r"(?:\d{1,3}(?:\.\d+)?\ ?[x×·*]\ ?)?10(?:\^[-+]?\d\d?|⁻?[⁰¹²³⁴-⁹]{1,2})|\d{1,3}(?:\.\d+)?e[-+]?\d\d?"
# Copied from a PDF, "1.5 × 10⁻³" loses its superscript.
_FLAT_POWER = r"\d(?:\.\d+)?(?:[x×]|\ [x×]\ )10-\d(?![\d.]?\d)"
# Only after a plain word: in "RTX 3090 100x" and "Llama 3 100x" the space parts two numbers.
_SPACED = r"(?<=(?-i:[a-z]{2})\ )(?<!size\ )(?<!batch\ )\d{1,3}(?:\ \d{3})+(?![\d.,]\d)(?=\ ?[x×a-z])"
_COMMA = r"(?<!,)(?:0,\d{3,9}|\d{1,3},\d{1,2})(?![\d,.]\d)(?=\ ?[-–x×%a-z])|\d{1,3}·\d{1,2}(?![\d^])"
_TENS = "|".join(word for word in WORDS if word.endswith("ty"))
_UNITS = "|".join(["one", *(word for word, value in WORDS.items() if value < 10)])
_IN_WORDS = rf"(?:(?:{_TENS})[\ -](?:{_UNITS})|(?:{'|'.join(WORDS)})(?!(?<=ty)-(?:{_UNITS})))(?=fold|\b)"
_AND_A_HALF = rf"(?:{_UNITS}|\d\d?)[\ -]and[\ -]a[\ -]half"
NUMBER = rf"(?:{_POWER}|{_FLAT_POWER}|{_AND_A_HALF}|{_SPACED}|{_COMMA}|{DIGITS}|{_IN_WORDS})"
MAGNITUDE = (
    r"(?:[\ -]?(?:hundred|thousand|million|billion|trillion)|(?-i:[kK](?![a-wyzA-Z])|\ ?[kKMBG](?=\ [a-zA-Z]|\+)))"
)
UNCERTAINTY = rf"(?:\ ?(?:±|\+/?-|plus/minus)\ ?{DIGITS})"
TO = r"(?:\ ?(?:-{1,3}|[–—~])\ ?|-?\ (?:up\ )?to\ (?:over\ |more\ than\ )?)(?:[~+]\ ?)?"
"""What stands between the ends of a range."""
_RANGING = re.compile(r"\b(?:rang|var[yi]|span)\w* (?:\w+ )?from ")
_PART_BEFORE = re.compile(r"\d[:．]$")
_DIVISOR = re.compile(r"(?<=(?<![\d./])1/)\d+(?![\d./])")
_TENS_BEFORE = re.compile(r"\b(?:hundred|thousand) (?:and )?$", re.IGNORECASE)
_VAGUE_BEFORE = re.compile(r"\b(?:several|few|many|couple(?: of)?)[ -]$", re.IGNORECASE)
_LARGE = re.compile(r"hundred|thousand|million", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
# A figure without a digit has a word that starts so: "twofold", "halves", "a third", "an hour".
_IN_PLACE_OF_DIGITS = re.compile(
    rf" (?:(?:{'|'.join(WORDS)})(?:fold|t?h|\b)|hal[fv]|twice|thrice|doubl|tripl|quadrupl|third|quarter|fifth"
    r"|millisecond|second|minute|hour|day|week|month)"
)
# `re.IGNORECASE` takes these for i and s, and `str.lower` does not.
_ODD_LETTERS = frozenset("İıſ")


@dataclass(frozen=True, slots=True, eq=False)
class Figure(Mention):
    """A number with its unit, which may be a result."""

    value: float
    low: float | None
    unit: str
    """`x`, `%`, or an absolute unit in its short form."""
    form: str
    """`signed` ("2.1x", "40 ms"), `bare` ("a speedup of 2.1") or `word` ("twice")."""

    @property
    def is_relative(self) -> bool:
        return self.unit in ("x", "%")


def passages_with_numbers(document: Document) -> list[Passage]:
    """Most sentences have none, and are spared the large patterns."""
    return [each for each in document.passages if _DIGIT.search(each.text) or _IN_PLACE_OF_DIGITS.search(each.spaced)]


def read_number(number: str, magnitude: str | None = None) -> float:
    """The value of what `NUMBER` matched, and `MAGNITUDE` after it."""
    exponent = _MAGNITUDES[magnitude.strip(" -").lower()] if magnitude else 0
    text = number.lower()
    if text.endswith("half"):
        text = str(read_number(text[: -len(" and a half")]) + 0.5)
    elif text.startswith("0,"):
        text = text.replace(",", ".")
    elif text[0].isalpha():  # The only word that `WORDS` lacks is "one".
        text = str(sum(WORDS.get(word, 1) for word in re.split("[ -]", text)))
    elif power := re.fullmatch(r"(?:(.+?) ?[x×·*] ?)?10(?:\^(.+)|(-\d|[⁻⁰¹²³⁴-⁹]+))|(.+)e(.+)", text):
        text = power[1] or power[4] or "1"
        exponent += int(unicodedata.normalize("NFKC", power[2] or power[3] or power[5]).replace("−", "-"))
    digits = re.sub(r"[,·]", ".", re.sub(r"[ ,'](?=\d{3})", "", text))
    return float(f"{digits}e{exponent}")


def read_range(low: str, low_magnitude: str | None, high: str, magnitude: str | None) -> tuple[float, float]:
    """Both ends, as written. In "10 to 20 thousand" the magnitude covers both, but not in "500 to 2K"."""
    shared = magnitude if read_number(low) < read_number(high) else None
    return read_number(low, low_magnitude or shared), read_number(high, magnitude)


def is_unreadable(number: re.Match[str]) -> bool:
    """Whether it is only the end of a number: "1:30 hours", "1/30 s", "two hundred fifty", "several hundred"."""
    text, start = number.string, number.start()
    if _DIVISOR.match(text, start) or not _ODD_LETTERS.isdisjoint(number[0]):
        return True
    if number[0][0].isdigit():
        before = _PART_BEFORE
    elif _LARGE.search(number[0]):
        before = _VAGUE_BEFORE
    else:
        before = _TENS_BEFORE
    return bool(before.search(text, max(0, start - 20), start))


def starts_a_change(number: Mention) -> bool:
    """ "From 40 to 90 FPS" is two figures, unless it ranges."""
    before = number.before(5)
    return bool(re.search(r"\bfrom (?:\S+ )?$", before)) and not _RANGING.search(before)


def token_span(passage: Passage, start: int, end: int) -> tuple[int, int]:
    """The tokens that cover these offsets of the cleaned text."""
    return bisect_right(passage.starts, start) - 1, bisect_left(passage.starts, end)
