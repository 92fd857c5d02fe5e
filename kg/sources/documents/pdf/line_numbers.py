"""The numbers that a manuscript prints beside its lines, or beside every fifth."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from kg.sources.documents.pdf.words import Page, Word

_STRIPS = 300
"""The page's width is looked at in this many strips."""
_STEPS = (1, 2, 5, 10)
_WIDEST_SPACING = 32
"""Points from line to line. Numbers of sections that hang in the margin are further apart."""


def without_line_numbers(pages: Sequence[Page]) -> list[Page]:
    """They stand in a margin or between the columns, all in one type, and count up in even steps."""
    by_type: dict[tuple[str, int, int], list[tuple[int, Word]]] = defaultdict(list)
    for side in 0, 1:  # left and right pages may have different margins
        is_clear = _clear_strips(pages[side::2])
        for index in range(side, len(pages), 2):
            for word in pages[index].words:
                if _is_number(word) and is_clear[strip := _strip((word.left + word.right) / 2, pages[index])]:
                    by_type[word.font, round(word.size), 3 * strip // _STRIPS].append((index, word))
    numbers = {placed for alike in by_type.values() if _count_up(alike) for placed in alike}
    if not numbers:
        return list(pages)
    return [
        replace(page, words=[word for word in page.words if (index, word) not in numbers])
        for index, page in enumerate(pages)
    ]


def _is_number(word: Word) -> bool:
    return word.text.removesuffix(".").isdecimal() and len(word.text) < 6


def _value(word: Word) -> int:
    return int(word.text.removesuffix("."))


def _strip(x: float, page: Page) -> int:
    return min(max(int(x * _STRIPS / max(page.width, 1)), 0), _STRIPS)


def _clear_strips(pages: Sequence[Page]) -> list[bool]:
    changes = [0] * (_STRIPS + 2)
    for page in pages:
        scale = _STRIPS / max(page.width, 1)
        for word in page.words:
            first, last = int(word.left * scale), int(word.right * scale)
            if 0 <= first <= last <= _STRIPS and not _is_number(word):
                changes[first] += 1
                changes[last + 1] -= 1
    words_across = list(accumulate(changes))
    few = max(words_across) / 8
    return [count <= few for count in words_across]


def _count_up(numbers: list[tuple[int, Word]]) -> bool:
    ordered = sorted(numbers, key=lambda placed: (placed[0], _value(placed[1])))
    steps: Counter[int] = Counter()
    for (page, before), (next_page, word) in pairwise(ordered):
        step = _value(word) - _value(before)
        is_below = abs(word.left - before.left) < 2 * word.size and word.baseline > before.baseline
        if page == next_page and step in _STEPS and is_below:
            steps[step] += word.baseline - before.baseline < _WIDEST_SPACING * step
        elif page != next_page and step in _STEPS[2:]:
            steps[step] += 1
    return any(count >= len(numbers) / 2 and count * step >= 8 and count > 1 for step, count in steps.items())
