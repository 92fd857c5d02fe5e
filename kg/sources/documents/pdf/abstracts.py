"""Where the abstract starts and ends."""

import re

from kg.sources.documents.pdf.lines import CAPTION, SENTENCE_END, Line, squeezed
from kg.sources.documents.pdf.prose import Joiner, Paragraph, paragraphs
from kg.sources.documents.pdf.sections import NUMBER, Style

_LONGEST_ABSTRACT = 4_000
_ABSTRACT = re.compile(
    r"(?:A ?[Bb] ?[Ss] ?[Tt] ?[Rr] ?[Aa] ?[Cc] ?[Tt]|abstract$)(?:\s*[-—–:.]+\s*|\s*$|\s+(?=\S*[A-Z]))"
)
_SUMMARY = re.compile(r"(?:Executive )?(?:Summary|SUMMARY)(?:\s*[—:.]\s*|$)")
_NOTICE = re.compile(r"Permission to make|©|Copyright")
_AFTER_ABSTRACT = re.compile(
    r"(?:Additional )?(?:Key ?[Ww]ords?|KEY ?WORDS?)\b|Index Terms|INDEX TERMS|CCS C|Categories and Subject|"
    r"General Terms|(?:P?VLDB|ACM) Reference [Ff]ormat|PACS|AMS subject|(?:\d{4} )?(?:MSC|Mathematics Subject)|"
    rf"{_NOTICE.pattern}|(?:Date|Correspondence|Contact|Received):"
)
_DATELINE = re.compile(r"\(?(?:Dated|Received|Accepted|Published)\b.*\d{4}")
INTRODUCTION = re.compile(rf"(?:{NUMBER}\s+)?I ?(?:ntroduction|NTRODUCTION)\b")
_SUBHEADING = re.compile(
    r"(?:background|context|motivation|introduction|purpose|aims?|objectives?|goals?|problem|(?:materialsand)?methods?|"
    r"methodology|design\w*|approach|(?:main|key)?(?:results?|findings)|conclusions?|discussion|significance|"
    r"importance|settings?|participants|(?:main)?outcomes?|measures|rationale|limitations|"
    r"contributions?|originality\w*|\w*implications|availability\w*|summary)(?:and[a-z]+)?"
)


def text_of(abstract: list[Paragraph], joiner: Joiner) -> str:
    """Without its label. A subheading starts the line of its paragraph, as databases print it: "Results: ..."."""
    text = ""
    for paragraph in abstract:
        words = joiner.text(paragraph)
        if not text and (label := _ABSTRACT.match(words) or _SUMMARY.match(words)):
            words = words[label.end() :]
        if words:
            text += f"{words.rstrip(':.')}: " if len(paragraph) == 1 and _is_subheading(paragraph[0]) else f"{words}\n"
    return text.strip()


def find_label(front: list[Line]) -> int | None:
    for pattern in _ABSTRACT, _SUMMARY:
        for index, line in enumerate(front):
            if line.heading and INTRODUCTION.match(line.text) and line.page > front[0].page:
                break
            if not (found := pattern.match(line.text)):
                continue
            rest = line.text[found.end() :]
            # Neither a title such as "Abstract Machines for GPUs" nor a line in a table of contents.
            is_title = rest and found[0].strip().isalpha() and line.first_font == line.last_font and line.heading
            if not is_title and not re.fullmatch(r"[\s.]*(?:\d+|[ivx]+)", rest):
                return index
    return None


def from_label(lines: list[Line], style: Style) -> list[Paragraph]:
    """From the label up to a heading, the keywords, or text in another size or measure."""
    label, *lines = lines
    alone = squeezed(label.text) in ("abstract", "summary", "executivesummary")
    if alone and (parts := _structured(label, lines)):
        return [[label], *parts]
    lines = _without_small_print(lines, lines[0] if alone and lines else label)
    end = next((index for index, line in enumerate(lines) if _ends_abstract(line)), len(lines))
    lines = [label][alone:] + lines[:end]
    taken: list[Paragraph] = []
    for paragraph in paragraphs(lines, style):
        first = paragraph[0]
        if not taken:
            taken.append(paragraph)
            continue
        last = taken[-1][-1]
        finished = bool(SENTENCE_END.search(last.text) or re.search(r"\w/\S+$", last.text))
        alike = abs(first.size - last.size) < 0.3 and not CAPTION.match(first.text)
        if sum(len(line.text) for lines in (*taken, paragraph) for line in lines) > _LONGEST_ABSTRACT:
            break
        if alike and not finished:
            taken[-1] += paragraph
        elif alike and not first.heading and _goes_on(taken, paragraph, closed=end < 80):
            taken.append(paragraph)
        elif (first.heading and finished) or (finished and (alike or first.size > last.size)):
            break
    return [[label]] * alone + taken if taken else []


def _without_small_print(lines: list[Line], first: Line) -> list[Line]:
    """An abstract that reaches the footnotes goes on in the next column, or on the next page."""
    kept: list[Line] = []
    for line in lines:
        is_apart = kept and line.size < first.size - 0.6 and not line.is_under(kept[-1], 1.4)
        if not is_apart or (_ends_abstract(line) and not _NOTICE.match(line.text)):
            kept.append(line)
    return kept


def _structured(label: Line, lines: list[Line]) -> list[Paragraph]:
    """An abstract whose parts have headings of their own, such as Purpose and Results, each once and all set alike."""
    if not lines or not _is_subheading(first := lines[0]):
        return []
    parts: list[Paragraph] = []
    for line in lines:
        is_alike = _is_subheading(line) and (line.font, line.size) == (first.font, first.size)
        is_again = any(squeezed(line.text) == squeezed(part[0].text) for part in parts[::2])
        if is_alike and not is_again and not (parts and INTRODUCTION.match(line.text)):
            parts += [[line], []]
        elif line.heading or is_alike or _ends_abstract(line) or line.page > label.page + 1:
            break
        elif not parts[-1] or abs(line.size - parts[-1][0].size) < 0.3:
            parts[-1].append(line)
    is_short = sum(len(line.text) for part in parts for line in part) <= _LONGEST_ABSTRACT
    return parts if len(parts) > 2 and all(parts) and is_short else []


def _is_subheading(line: Line) -> bool:
    return line.text[0].isupper() and len(line.words) < 5 and bool(_SUBHEADING.fullmatch(squeezed(line.text)))


def _has_subheading(line: Line) -> bool:
    """As "Results: The kernel ..." has."""
    found = re.match(r"([A-Z][\w /]{2,40})[:.—] ?\S", _ABSTRACT.sub("", line.text, count=1))
    return bool(found and _SUBHEADING.fullmatch(squeezed(found[1])))


def _ends_abstract(line: Line) -> bool:
    first_section = line.heading and re.match(r"(?:1|I)\.?\s", line.text)
    return bool(first_section or _AFTER_ABSTRACT.match(line.text) or INTRODUCTION.match(line.text))


def _goes_on(taken: list[Paragraph], paragraph: Paragraph, closed: bool) -> bool:
    first, last = paragraph[0], taken[-1][-1]
    if _has_subheading(first) and any(_has_subheading(earlier[0]) for earlier in taken):
        return True
    if first.font != last.font and first.font != taken[0][0].font:
        return False
    if first.is_under(last, 3):
        return min(line.left for line in paragraph) > min(line.left for line in taken[0]) - first.size
    return closed and first.page == last.page and first.baseline < last.baseline and is_prose(paragraph)


def unlabelled(lines: list[Line], style: Style) -> list[Paragraph]:
    """Many journals print no label: the abstract is the first prose under the title, ahead of any section."""
    page = [line for line in lines if line.page == lines[0].page and not _DATELINE.match(line.text)]
    end = next((index for index, line in enumerate(page) if INTRODUCTION.match(line.text)), None)
    overleaf = (line for line in lines if line.page == lines[0].page + 1 and line.heading)
    if end is None and any(INTRODUCTION.match(line.text) for line in overleaf):
        end = len(page)
    found = paragraphs(page[:end], style)
    for index, paragraph in enumerate(found):
        first = paragraph[0]
        if first.heading and re.match(r"(?:1|I)\.?\s|Chapter", first.text):
            break
        if is_prose(paragraph) and not CAPTION.match(first.text) and not _ends_abstract(first):
            start = page.index(first)
            if start and end is not None and (parts := _structured(first, page[start - 1 : end])):
                return parts
            after = page[start:]
            set_apart = end is not None or (first.size, first.font) != (style.size, style.font)
            if (
                set_apart
                or any(map(_ends_abstract, after))
                or any(later[0].heading for later in found[index + 1 : index + 2])
            ):
                return from_label(after, style) if end is not None or set_apart else [paragraph]
            break
    return []


def is_prose(paragraph: Paragraph) -> bool:
    words = [word for line in paragraph for word in line.text.split()]
    return len(words) >= 20 and sum(word.islower() and "@" not in word for word in words) > 0.55 * len(words)
