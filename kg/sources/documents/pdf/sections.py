"""How the running text is set, and which lines are headings."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from kg.sources.documents.pdf.lines import CAPTION, SENTENCE_END, Line, squeezed

NUMBER = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,5}\.?|[A-Z](?:\.\d{1,2}){0,3}\.?)"
NUMBERED = re.compile(rf"{NUMBER}\s+(?:\|\s+)?(?=\S*[A-Z])")
_ANY_NUMBER = re.compile(r"((?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,2}){0,3}|[IVX]{1,5}(?=\.))\.?\s+")
_FIRST_SECTION = re.compile(r"(?:1|I)\.?\s")
_FORMULA = re.compile(r"[⊙⊕∈←∑]|/\*|\(\w+(?:, ?\w+)*\):$")
_MATH_FONT = re.compile(r"CM(?:MI|EX|B?SY)|Math|MT(?:MI|EX|SY)|[tp]x(?:ex|sy|mi)")
_USUAL = re.compile(
    r"(?:\d+|[ivx]+)?(?:abstract|introduction|background|relatedworks?|methods?|methodology|experiments?|evaluation|"
    r"experimental(?:setup|results|evaluation)|results|discussion|conclusions?|acknowledge?ments?|appendi(?:x|ces))"
)
_REFERENCES = re.compile(
    r"(?:\d{1,2}|[ivx]+)?(?:references?(?:andnotes|cited)?|bibliography|(?:works|literature)cited)"
)
APPENDIX = re.compile(
    r"(?i:appendi(?:x|ces)|supplement(?:ary|al)|artifact (?:appendix|description))\b|[A-Z](?:\.\d+)*\.?\s+[A-Z]"
)
_BACK_MATTER = re.compile(r"acknowledg|appendi(?:x[a-z]?|ces)$")
_HEADING_WORDS = 14


@dataclass(frozen=True)
class Style:
    """How the running text is set."""

    size: float
    font: str
    leading: float
    """From one baseline to the next, over the size."""
    width: float
    middle: float
    """Halfway between its left and right margins."""
    columns: int


def body_style(lines: list[Line]) -> Style:
    # Long lists of references would outweigh the text of a short paper.
    end = next((index for index, line in enumerate(lines) if index > 20 and starts_references(line)), None)
    weights: Counter[tuple[float, str]] = Counter()
    for line in lines[:end]:
        weights[line.size, line.font] += len(line.text) if "\t" not in line.text else 1
    size, font = weights.most_common(1)[0][0]
    text = [line for line in lines[:end] if line.size == size]
    steps = [line.baseline - before.baseline for before, line in pairwise(text) if line.is_under(before, 3)]
    widths = sorted(line.right - line.left for line in text)
    width = widths[len(widths) * 2 // 3]
    full = [line for line in text if line.width >= 0.9 * width]
    left = sorted(line.left for line in full)[len(full) // 10]
    right = sorted(line.right for line in full)[len(full) * 9 // 10]
    leading = median(steps) / size if steps and size else 1.2
    return Style(size, font, leading, width, (left + right) / 2, round((right - left) / max(width, 1)))


def with_headings(lines: list[Line], style: Style) -> list[Line]:
    first = next((line for line in lines if _FIRST_SECTION.match(line.text) and _is_usual(line)), None)
    marked: list[Line] = []
    number = ""
    for index, line in enumerate(lines):
        before, following = marked[-1] if marked else None, lines[index + 1 : index + 5]
        is_heading = _is_heading(line, before, following, style) or _is_next(line, number, before, following, style)
        if is_heading and not _is_numbered_item(line, first, style):
            line = replace(line, heading=True)
            number = found[1] if (found := _ANY_NUMBER.match(line.text)) else number
        marked.append(line)
    return marked


def _is_numbered_item(line: Line, first: Line | None, style: Style) -> bool:
    """Rows, steps and lines of code have numbers too, but are not set like the first section's heading."""
    if not first or not re.match(r"\d+\.?\s", line.text) or _is_usual(line) or starts_references(line):
        return False
    is_alike = line.largest > first.largest - 0.6 and (
        line.font.endswith("*") or line.first_font.endswith("*") or not first.bold
    )
    return not (is_alike and (first.text[0].isdigit() or line.size > 1.08 * style.size))


def _is_next(line: Line, last: str, before: Line | None, following: list[Line], style: Style) -> bool:
    """A line that stands alone and has the number of the next subsection, in whatever type."""
    found = _ANY_NUMBER.match(line.text)
    if not (found and before and following and found[1] in _next_subsections(last)) or line.in_figure:
        return False
    name, after = line.text[found.end() :], following[0]
    if (
        re.search(r"\t|=|[a-z]{2}\.(?: |$)", name)
        or not re.search(r"[^\W\d]{3}", name)
        or line.size < 0.88 * style.size
    ):
        return False
    has_room = before.heading or before.size != line.size or not line.is_under(before, style.leading * 1.12)
    is_distinct = style.font not in (line.first_font, line.last_font)
    is_whole = is_distinct or not after.is_under(line, style.leading * 1.12)
    return has_room and is_whole and (name[0].isupper() or line.bold)


def _next_subsections(last: str) -> list[str]:
    """After 3.2 come 3.2.1 and 3.3, after B comes C, and after IV comes A."""
    parts = last.split(".")
    if last.isalpha() and len(last) == 1:
        return [chr(ord(last) + 1), "A", f"{last}.1"]
    later = [".".join([*parts[:depth], str(int(parts[depth]) + 1)]) for depth in range(1, len(parts))]
    return [*later, "A" if last.isalpha() else f"{last}.1"]


def continues_heading(line: Line, before: Line) -> bool:
    alike = line.font == before.font and abs(line.largest - before.largest) < (2.5 if line.text.isupper() else 0.3)
    return before.heading and alike and line.is_under(before, 1.6) and not NUMBERED.match(line.text)


def _is_heading(line: Line, before: Line | None, following: list[Line], style: Style) -> bool:
    text = line.text
    numbered = NUMBERED.match(text)
    name = text[numbered.end() :] if numbered else text
    if "\t" in name or len(name.split()) > _HEADING_WORDS or not re.search(r"[^\W\d]{2}", name) or CAPTION.match(text):
        return False
    if line.starts_raised or (line.in_figure and not _is_usual(line)) or _FORMULA.search(name):
        return False
    larger = (line.largest if name.isupper() else max(line.size, line.words[0].size)) > style.size * 1.08
    distinct = larger or line.bold or name.isupper() or style.font not in (line.font, line.last_font)
    if before and continues_heading(line, before) and distinct and name.isupper() == before.text.isupper():
        return not text.endswith(".")
    if line.largest < style.size * 0.78:
        return False
    set_apart = not before or before.heading or not line.is_under(before, style.leading * 1.12)
    if _is_usual(line) or starts_references(line):
        after_sentence = before is not None and bool(SENTENCE_END.search(before.text))
        return not name[0].islower() and (set_apart or ((distinct or after_sentence) and not text.endswith(".")))
    if numbered and before and SENTENCE_END.search(before.text) and not text.endswith("."):
        set_apart |= line.right - line.left < 0.6 * style.width  # a typescript leaves no room above a heading
    after = following[0] if following else None
    wraps = numbered and (larger or line.bold) and after and after.font == line.font and after.is_under(line, 1.6)
    if not set_apart or line.largest < style.size * 0.88 or "=" in name or (name.endswith((",", ";")) and not wraps):
        return False
    if re.search(r"[a-z]{2}[.:] .* .* ", name) and not (line.bold or larger):  # a heading that runs into its text
        return False
    if numbered:
        plain = (
            text[0].isdigit()
            and line.right - line.left < 0.7 * style.width
            and name[0].isupper()
            and len(name.split()) < 7
        )
        return (distinct or plain) and (larger or line.bold or not text.endswith("."))
    if (not larger and line.width > 0.9 * style.width) or _is_part_of_text(line, following, style):
        return False
    # Labels in figures and tables are bold too, but no paragraph starts under them.
    leads_text = after is not None and after.largest >= style.size * 0.88 and "\t" not in after.text
    leads_text &= any(other.width > 0.5 * style.width and "\t" not in other.text for other in following) or (
        line.size > 1.15 * style.size or line.bold
    )
    is_label = (larger or line.bold or name.isupper()) and text[0].isupper() and not text.endswith(".")
    return is_label and (leads_text or bool(APPENDIX.match(text)))


def _is_part_of_text(line: Line, following: list[Line], style: Style) -> bool:
    """A formula, a drop capital, or a sentence in slightly larger type."""
    words = line.text.split()
    is_sentence = len(words) > 4 and sum(word.islower() for word in words) > len(words) / 2
    is_formula = _MATH_FONT.search(line.font) or not re.search(r"(?<!\S)[^\W\d]{3,}(?![\d^+])", line.text)
    has_text_beside = any(
        abs(other.baseline - line.baseline) < 0.7 * line.size and 0 <= other.left - line.right < 1.5 * style.size
        for other in following[:2]
    )
    return bool(is_formula or has_text_beside or (is_sentence and not line.bold and line.size < 1.15 * style.size))


def starts_references(line: Line) -> bool:
    return not line.text[0].islower() and bool(_REFERENCES.fullmatch(squeezed(line.text)))


def heading_levels(headings: list[Line]) -> dict[Line, int]:
    """By their numbers. One without a number is a section if it is set like one, and else lies below all others."""
    roman = sum(bool(re.match(r"(?:II|III|IV)\.?\s", line.text)) for line in headings) > 1
    levels = {}
    for line in headings:
        if NUMBERED.match(line.text):
            number = line.text.split()[0].rstrip(".")
            is_lettered = number.isalpha() and (len(number) == 1 and not line.text.isupper())
            levels[line] = number.count(".") + (2 if roman and is_lettered and number not in "IVX" else 1)
    sections = [line for line in levels if levels[line] == 1] or [line for line in headings if _is_usual(line)]
    size = median(line.largest for line in sections) if sections else 0
    in_capitals = sum(line.text.isupper() for line in sections) > len(sections) / 2
    below = max(levels.values(), default=1) + 1
    numbered = [index for index, line in enumerate(headings) if re.match(r"(?:\d+|[IVX]+\.)\.?\s", line.text)]
    for index, line in enumerate(headings):
        is_inside = len(numbered) > 2 and numbered[0] < index < numbered[-1] and not _is_usual(line)
        is_alike = line.largest > size - 0.3 and line.text.isupper() >= in_capitals and not is_inside
        levels.setdefault(line, 1 if is_alike or _BACK_MATTER.match(squeezed(line.text)) else below)
    return levels


def _is_usual(line: Line) -> bool:
    return bool(_USUAL.fullmatch(squeezed(line.text)))
