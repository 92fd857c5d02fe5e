"""A printed line, and its text."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kg.sources.documents.pdf.words import Word

CAPTION = re.compile(
    r"(?:Figure|Fig\.|FIG\.|FIGURE|Table|TABLE|Algorithm|Listing)\s*[A-Z]?[\dIVX]+(?:\.\d+)*(?:\s*[:|]|\s*\.(?!\d)|\s+[A-Z]|$)"
)
SENTENCE_END = re.compile(r"[.!?:][\"”’)\]]*(?:\^\d+)?$")
_MARK = re.compile(r"\d+(?:[,–-]\d+)*|[a-z]\b")
_HAS_RAISED = re.compile(r"[\^¹²³⁴-⁹]")
_MARKED = re.compile(
    # A word, a name such as A100, the end of a clause, or a figure. Units and variables are shorter, and take powers.
    r"(?P<before>\b(?!log|sin|cos)[A-Za-z]{3}[\w-]{0,40}?\+*|\b[A-Z]{1,2}\d{2,4}[A-Z]?|[a-z\d]{2}[.,;:”]|\d[×x%]|"
    rf"\d\.\d+(?=\^\d[×x%])|\d(?=\^\d%))(?:\^(?:{_MARK.pattern})|[⁰¹²³⁴-⁹]+)(?![^\Wx]|-\w)"
)
_TAKES_NO_EXPONENT = re.compile(r"(?:\d ?[×xX%]|\d ?times)[.,;:)]*$")


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    """A tab stands for a wide gap, as between table cells."""
    page: int
    left: float
    right: float
    baseline: float
    size: float
    """Of most of its text."""
    largest: float
    font: str
    first_font: str
    last_font: str
    words: Sequence[Word]
    in_figure: bool
    starts_raised: bool
    """As a footnote does."""
    heading: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def bold(self) -> bool:
        return self.font.endswith("*") and self.last_font.endswith("*")

    def overlaps(self, other: "Line") -> bool:
        return self.page == other.page and self.left < other.right and other.left < self.right

    def is_under(self, other: "Line", within: float) -> bool:
        """Whether it follows `other` in the same column, at most `within` times its size further down."""
        return self.overlaps(other) and 0 < self.baseline - other.baseline <= within * self.largest


def line_of(row: Sequence[Word], page: int) -> Line:
    sizes: dict[float, int] = defaultdict(int)
    fonts: dict[str, int] = defaultdict(int)
    for word in row:
        sizes[round(word.size, 1)] += len(word.text)
        fonts[word.font] += len(word.text)
    size = max(sizes, key=sizes.__getitem__)
    lettered = [word for word in row if word.text[0].isalpha()] or row
    return Line(
        text="\t".join(map(text_of, runs(row, 1.4))),
        page=page,
        left=row[0].left,
        right=row[-1].right,
        baseline=next(word.baseline for word in row if round(word.size, 1) == size),
        size=size,
        largest=round(max(word.size for word in lettered), 1),
        font=max(fonts, key=fonts.__getitem__),
        first_font=lettered[0].font,
        last_font=lettered[-1].font,
        words=row,
        in_figure=row[0].in_figure and row[-1].in_figure,
        starts_raised=len(row) > 1 and _is_raised(row[0], row[1]),
    )


def runs(row: Sequence[Word], gap: float) -> list[list[Word]]:
    """The row, cut wherever words are more than `gap` times their size apart."""
    found = [[row[0]]]
    for before, word in pairwise(row):
        space = word.left - before.right
        if space > gap * word.size and space > gap * before.size:
            found.append([])
        found[-1].append(word)
    return found


def text_of(run: Sequence[Word]) -> str:
    """A raised number is written `10^6` or `Author^1`. After "2.7×" it can only be a mark, and is left out."""
    text = run[0].text
    for before, word in pairwise(run):
        gap = word.left - before.right
        if word.size == before.size and gap > 0.1 * word.size:
            text += f" {word.text}"
            continue
        gap /= max(before.size, word.size, 1)
        first, is_raised = word.text[0], _is_raised(word, before)
        if is_raised and gap < 0.5 and (mark := _MARK.match(word.text)) and _TAKES_NO_EXPONENT.search(text[-12:]):
            text += word.text[mark.end() :]
        elif is_raised and gap < 0.2 and text[-1].isdigit() and re.match(r"(?:st|nd|rd|th)\b", word.text):
            text += word.text
        elif is_raised and gap < 0.2 and (first in "0123456789−–-" or (first.isalpha() and text[-1].isdigit())):
            text += f"^{word.text}"
        elif first.isdigit() and text[-1].isdigit() and _is_lowered(word, before) and gap < 0.2:
            text += f"_{word.text}"
        elif gap <= 0.1 and (first in ",.;:)×%" or (first == "x" and _is_raised(before, word))):
            text += word.text  # PDFium parts words after a superscript, and on a turned page where the font changes
        else:
            text += f" {word.text}"
    return text


def without_marks(text: str, names: Container[str] = ()) -> str:
    """Without those of footnotes and citations, which would make a FlashAttention-2 of "FlashAttention^2".

    The raised numbers of `names` are part of them.
    """
    if not _HAS_RAISED.search(text):
        return text
    return _MARKED.sub(lambda found: found[0] if found[0] in names else found["before"], text)


def names_with_powers(text: str) -> set[str]:
    """Such as "Loom^2", which a paper prints again and again, and more often than "Loom"."""
    counts = Counter(found[0] for found in re.finditer(r"\b[A-Za-z]{3,40}(?:\^[23]|[²³])?(?![\d,]\d)", text))
    marked = (name for name in counts if counts[name] > 2 and _HAS_RAISED.search(name))
    return {name for name in marked if counts[name] > counts[name.rstrip("^23²³")]}


def _is_raised(word: Word, beside: Word) -> bool:
    return word.size < 0.9 * beside.size and word.baseline < beside.baseline - beside.size / 5


def _is_lowered(word: Word, beside: Word) -> bool:
    return word.size < 0.9 * beside.size and word.baseline > beside.baseline + beside.size / 10


def squeezed(text: str) -> str:
    """For comparing: small capitals and letter-spacing scatter spaces through words."""
    return re.sub(r"[\W_]+", "", text.casefold())
