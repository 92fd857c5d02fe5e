"""From words on pages to lines in reading order, without running headers, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from kg.sources.documents.pdf.line_numbers import without_line_numbers
from kg.sources.documents.pdf.lines import CAPTION, Line, line_of, runs
from kg.sources.documents.pdf.words import Page, Word

_MARGIN = 0.16
"""The share of the page's height, at the top and bottom, in which running headers lie."""
_HIGHEST_TEXT = 66
"""Points from the top of the page. Only headers stand higher."""
_LARGE = 16
"""Points."""
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*(?:\d{1,5}|[ivx]{1,5})(?:(?: of |/|:)\d+)?[-– ]*", re.I)


def reading_order(pages: Sequence[Page]) -> tuple[list[Line], list[Line]]:
    """The lines of the text, and those of the top and bottom margins."""
    pages = without_line_numbers(_without_watermarks(pages))
    by_page = [_page_lines(page, number) for number, page in enumerate(pages)]
    margins = _running_lines(by_page, pages)
    running = set(margins)
    text: list[Line] = []
    for number, (page, lines) in enumerate(zip(pages, by_page, strict=True)):
        text += [line for line in lines if line not in running] + _sideways_lines(page, number)
    if sum(len(line.text) for line in text if line.in_figure) > sum(len(line.text) for line in text) * 2 / 3:
        text = [replace(line, in_figure=False) for line in text]  # each page was placed as one drawing
    return text, margins


def _without_watermarks(pages: Sequence[Page]) -> list[Page]:
    """Large words that stand at the same place on nearly every page."""
    large = [[word for word in page.words if word.size >= _LARGE] for page in pages]
    counts = Counter(word for words in large for word in set(words))
    marks = {word for word, count in counts.items() if count >= max(0.8 * len(pages), 3)}
    return [
        replace(page, words=[word for word in page.words if word not in marks]) if marks else page for page in pages
    ]


def sideways_text(page: Page) -> list[str]:
    return [line_of(row, 0).text for turned in page.sideways for row in _rows(turned.words)]


def _sideways_lines(page: Page, number: int) -> list[Line]:
    """Those of a table that was turned to fit, which are laid out as if far below the page, and the labels of axes."""
    found: list[Line] = []
    for index, turned in enumerate(page.sideways, 1):
        lines = [line_of(row, number) for row in _rows(turned.words)]
        if any(CAPTION.match(line.text) for line in lines) or sum(len(line.words) > 8 for line in lines) > 3:
            below = 2 * index * max(page.width, page.height)
            found += [replace(line, baseline=line.baseline + below) for line in lines]
        elif turned.turns % 2:
            found += [_axis_label(line, page, turned.turns) for line in lines if line.in_figure]
    return found


def _axis_label(line: Line, page: Page, turns: int) -> Line:
    """Laid level, and as narrow as it stands on the page."""
    middle = (line.left + line.right) / 2
    x, y = (line.baseline, page.height - middle) if turns == 1 else (page.width - line.baseline, middle)
    return replace(line, left=x - line.size / 2, right=x + line.size / 2, baseline=y)


def _page_lines(page: Page, number: int) -> list[Line]:
    """Nearly all programs draw text in reading order, which alone gets sidebars and grids of authors right.

    So that order stands unless the page's prose contradicts it.
    """
    rows = list(_rows(page.words))
    gutter = _gutter(rows, page.width)
    if gutter:
        across = [len(_cut(row, gutter)) == 2 and _has_prose(_cut(row, gutter), page.width) for row in rows]
        line_by_line = sum(across) >= 3  # then short lines are joined across the gutter too, not only table rows
        rows = [
            part
            for row, cut in zip(rows, across, strict=True)
            for part in (_cut(row, gutter) if cut or line_by_line else [row])
        ]
    lines = [line_of(row, number) for row in rows]
    placed = _by_position(lines, gutter)
    rank = {line: index for index, line in enumerate(placed)}
    least = page.width * (0.3 if gutter else 0.5)
    prose = [line for line in lines if line.right - line.left > least and "\t" not in line.text]
    size = Counter(line.size for line in prose).most_common(1)[0][0] if prose else 0
    ranks = [rank[line] for line in prose if line.size == size]
    return lines if ranks == sorted(ranks) else placed


def _rows(words: list[Word]) -> Iterator[list[Word]]:
    row: list[Word] = []
    anchor = None  # the row's largest word, since superscripts leave the baseline
    for word in words:
        if anchor:
            size = max(word.size, anchor.size)
            level = abs(word.baseline - anchor.baseline) < 0.55 * size and size < 2.2 * min(word.size, anchor.size)
            if not level or word.left < row[-1].left - size:
                yield row
                row, anchor = [], None
        row.append(word)
        anchor = word if not anchor or word.size > anchor.size else anchor
    if row:
        yield row


def _gutter(rows: list[list[Word]], width: float) -> float | None:
    """Where two columns part: the place near the middle that has lines of prose on both sides and few across."""
    spans = [(run[0].left, run[-1].right) for row in rows for run in runs(row, 0.9) if len(run) >= 4]
    spans = [(left, right) for left, right in spans if right - left > 0.25 * width]
    best = 0
    found: list[float] = []
    for step in range(84, 117):
        x = width * step / 200
        on_left, on_right = sum(right <= x for _, right in spans), sum(left >= x for left, _ in spans)
        score = on_left + on_right if min(on_left, on_right) >= 3 else 0
        if score > best:
            best, found = score, []
        if score == best:
            found.append(x)
    third_column = sum(0.3 * width < left and right < 0.7 * width for left, right in spans) > len(spans) / 5
    return found[len(found) // 2] if best and not third_column else None


def _cut(row: list[Word], gutter: float) -> list[list[Word]]:
    for index, (before, word) in enumerate(pairwise(row), 1):
        if before.right <= gutter <= word.left and word.left - before.right > 0.9 * word.size:
            return [row[:index], row[index:]]
    return [row]


def _has_prose(parts: list[list[Word]], width: float) -> bool:
    return any(len(runs(part, 0.9)) == 1 and part[-1].right - part[0].left > 0.3 * width for part in parts)


def _by_position(lines: list[Line], gutter: float | None) -> list[Line]:
    """Top to bottom; between lines that span the gutter, the left column and then the right."""
    ordered: list[Line] = []
    right_column: list[Line] = []
    for line in sorted(lines, key=lambda line: (round(line.baseline), line.left)):
        if gutter and line.left >= gutter:
            right_column.append(line)
            continue
        if gutter and line.right > gutter + 2 * line.size:
            ordered += right_column
            right_column = []
        ordered.append(line)
    return ordered + right_column


def _running_lines(by_page: list[list[Line]], pages: Sequence[Page]) -> list[Line]:
    """Page numbers, and lines that come back at the same height at the edge of several pages."""
    repeats = defaultdict(list)
    by_page_offset = defaultdict(list)
    running = []
    for lines, page in zip(by_page, pages, strict=True):
        heights = sorted({round(line.baseline) for line in lines})
        for line in lines:
            height = round(line.baseline)
            if _MARGIN * page.height < height < (1 - _MARGIN) * page.height:
                continue
            if height in (heights[0], heights[-1]) and _PAGE_NUMBER.fullmatch(line.text):
                running.append(line)
            elif height in heights[:3] + heights[-3:]:
                repeats[re.sub(r"[\d\W]+", "", line.text), round(line.size)].append(line)
            if height in (heights[0], heights[-1]) and (
                number := re.search(r"^\d{1,5}(?=\t)|(?<=\t)\d{1,5}$", line.text)
            ):
                by_page_offset[int(number[0]) - line.page].append(line)
    # A header that names the section changes too often to repeat, but the page number beside it counts up.
    running += [line for alike in by_page_offset.values() if len({line.page for line in alike}) >= 3 for line in alike]
    needed = 2 if len(pages) < 8 else 3
    for alike in repeats.values():
        counts = Counter(round(line.baseline) for line in {line.page: line for line in alike}.values())
        for line in alike:
            height = round(line.baseline)
            if counts[height - 1] + counts[height] + counts[height + 1] >= needed and len(line.text) > 3:
                running.append(line)
    running = _clear_of_text(running, by_page)
    # Where two headers take turns, a short paper may have one of them only once.
    places = {(round(line.baseline), line.size) for line in running if line.baseline < _HIGHEST_TEXT}
    found = set(running)
    tops = (min(lines, key=lambda line: (line in found, line.baseline)) for lines in by_page[1:] if lines)
    once = [line for line in tops if (round(line.baseline), line.size) in places and line not in found]
    return running + _clear_of_text([line for line in once if not line.in_figure], by_page)


def _clear_of_text(candidates: list[Line], by_page: list[list[Line]]) -> list[Line]:
    """Rows of a table or lines of code can repeat too, but no margin parts them from the text."""
    candidates = list(dict.fromkeys(candidates))
    suspects = set(candidates)

    def touches_text(line: Line) -> bool:
        text = [other for other in by_page[line.page] if other not in suspects and other.size == line.size]
        steps = [after.baseline - before.baseline for before, after in pairwise(text) if after.is_under(before, 3)]
        within = 1.1 * median(steps) / max(line.size, 1) if steps else 0
        return any(line.is_under(other, within) or other.is_under(line, within) for other in text)

    for _ in range(3):  # one line of text, once cleared, clears the next
        suspects -= {line for line in suspects if touches_text(line)}
    return [line for line in candidates if line in suspects]
