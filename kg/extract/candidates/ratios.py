"""Every number that may be a relative result: factors and percentages, in all the ways papers write them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kg.extract.candidates.cards import card_mentions
from kg.extract.candidates.figure_lists import LIST_GAP
from kg.extract.candidates.numbers import (
    DIGITS,
    MAGNITUDE,
    NUMBER,
    TO,
    UNCERTAINTY,
    WORDS,
    Figure,
    is_unreadable,
    passages_with_numbers,
    read_number,
    read_range,
    starts_a_change,
    token_span,
)
from kg.extract.document import Document, Passage

_MULTIPLES = {"twi": 2, "dou": 2, "tri": 3, "thr": 3, "qua": 4}
_FRACTIONS = {"half": 50, "third": 33.3, "quarter": 25, "fourth": 25, "fifth": 20, "eighth": 12.5, "tenth": 10}
_SIGN = (
    r"(?:\ ?(?:×|%|x(?![a-z])|per\ ?cent(?:age(?:\ points?)?)?\b)|[\ -]?(?:times|folds?)\b"
    r"|\*(?=\ (?:faster|better|speed)))"
)
# Only for speed: it spares most words the rest of the pattern.
_OPENING = rf"(?=[\dx×]|a[\ -]|one|hal|{'|'.join(word[:3] for word in (*WORDS, *_MULTIPLES))})"
_FIGURE = re.compile(
    rf"""(?<![\w.^]){_OPENING}(?<!\b1/)(?:
        (?:(?P<low_order>\d){TO})?(?P<order>\d(?:\.\d)?)[\ -]orders?[\ -]of[\ -]magnitudes?
      | (?P<part>[1-9])/(?P<whole>[1-9]\d{{0,3}})(?:th|rd)?(?=\ (?:of|the|its|as)\b)
      | (?:(?<=between\ )(?P<lower>{NUMBER})(?:{_SIGN})?\ and\ |
            (?P<low>{NUMBER})(?P<low_magnitude>{MAGNITUDE})?
            (?:%(?={TO}{NUMBER}\ ?%)|(?!%){_SIGN}(?={TO}{NUMBER}(?!\ ?[a-z]*s\b(?<!times)|\.?\d)))?(?P<to>{TO}))?
            (?P<value>{NUMBER})(?P<magnitude>{MAGNITUDE}(?=\+?{_SIGN}))?{UNCERTAINTY}?\+?(?P<sign>\)?{_SIGN})?
      | (?<![\d×]\ )(?!x86|x64)(?:x|×\ ?)(?:(?P<prefixed_low>{DIGITS}){TO}[x×]?)?(?P<prefixed>{DIGITS})
      | (?P<multiple>twice|thrice|(?:doubl|tripl|quadrupl)(?:e[sd]?|ing))(?![\ -](?:precision|buffer))
      | (?P<halved>halv(?:e[sd]?|ing)|(?<=by\ )half)
      | (?:(?:one|a)[\ -]|(?=half))(?P<fraction>{"|".join(_FRACTIONS)})(?![\ -]precision)
            (?<!and[\ -]a[\ -]half)(?![\ -](?:an?[\ -])?(?:second|minute|hour|day|week|month)\b)
    )(?!\w|\.\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_FACTOR_BEFORE = re.compile(
    r"(?:speed(?: -)? ?ups?|factors?|accelerations?|ratios?|improvements?|gains?) "
    r"(?:(?:of|is|are|was|reaches|reaching|ranging|ranges|from|between|up|to|about|around|over|more|than|nearly|almost"
    r"|approximately|roughly|at|least|as|high|~|>) )*$"
)
_FACTOR_AFTER = re.compile(r"speed(?: -)? ?ups?\b|faster (?:than|[.,])")
_MEASURE_AFTER = re.compile(r"(?:[kmgt]i?b|ms|s|seconds?|hours?|minutes?|orders?|gpus?|cores?|nodes?|bits?|fps|-)\s")
_UNCERTAINTY = re.compile(r"(?:\bci|confidence interval) (?:[:=(\[,+-] |of |to |[\d.]+x? |[%×] )*$|(?:±|\+ / -) $")
_BEFORE_A_MODEL = frozenset(["nvidia", "amd", "geforce", "tesla", "instinct", "-"])
_DIMENSION_AFTER = re.compile(r"\s?\d")


def ratios(document: Document) -> dict[Passage, list[Figure]]:
    """The relative figures of each passage that has any."""
    card_starts = {(card.passage, card.first) for card in document.shared(card_mentions) if card.sure}
    found = {}
    for passage in document.shared(passages_with_numbers):
        here = [f for f in _figures_in(passage) if not _is_count(f, card_starts) and not _is_uncertainty(f)]
        if here:
            found[passage] = here
    return found


def _figures_in(passage: Passage) -> list[Figure]:
    kept: list[Figure] = []
    numbers = [number for number in _numbers(passage) if number.value]
    factors = _bare_factors(numbers)
    for figure in reversed(numbers):
        if figure.form != "bare":
            kept.append(figure)
        elif kept and LIST_GAP.fullmatch(figure.until(kept[-1])) and _may_share_sign(figure):
            kept.append(replace(figure, unit=kept[-1].unit))
        elif figure in factors:
            kept.append(figure)
    return kept[::-1]


def _numbers(passage: Passage) -> Iterator[Figure]:
    for match in _FIGURE.finditer(passage.source, passage.starts[0], passage.ends[-1]):
        if is_unreadable(match):
            continue
        first, last = token_span(passage, *match.span())
        sign = (match["sign"] or "").strip(" )").lower()
        if passage.glued(first) and passage.glued(first - 1) and passage.word(first - 1) == "-" and not sign:
            continue  # part of a name: Llama-3
        if sign in ("x", "×", "times") and _DIMENSION_AFTER.match(passage.source, match.end()):
            continue  # 16 x 16
        if match["fraction"] or match["halved"]:
            yield Figure(passage, first, last, _FRACTIONS[(match["fraction"] or "half").lower()], None, "%", "word")
        elif match["part"]:
            if (share := round(100 * int(match["part"]) / int(match["whole"]), 1)) < 100:
                yield Figure(passage, first, last, share, None, "%", "word")
        elif match["multiple"]:
            yield Figure(passage, first, last, _MULTIPLES[match["multiple"][:3].lower()], None, "x", "word")
        else:
            unit = "%" if sign.startswith(("%", "per")) else "x"
            form = "bare" if match["value"] and not sign else "signed"
            ends = _ends(match)
            figure = Figure(passage, first, last, max(ends), min(ends) if len(ends) > 1 else None, unit, form)
            if match["low"] and "to" in match["to"] and starts_a_change(figure) and (unit == "%" or ends[0] > ends[1]):
                between = token_span(passage, match.start("to"), match.start("value"))
                yield replace(figure, last=between[0] + 1, value=ends[0], low=None)
                yield replace(figure, first=between[1], value=ends[1], low=None)
            else:
                yield figure


def _ends(match: re.Match[str]) -> tuple[float, ...]:
    """The number, or both ends of a range."""
    if match["order"]:
        return tuple(round(10 ** float(order), 1) for order in match.group("low_order", "order") if order)
    high = match["value"] or match["prefixed"]
    if low := match["low"] or match["lower"] or match["prefixed_low"]:
        return read_range(low, match["low_magnitude"], high, match["magnitude"])
    return (read_number(high, match["magnitude"]),)


def _may_share_sign(figure: Figure) -> bool:
    """ "1.2" in "by 1.2, 1.5 and 2.0x", but not "4090" in "on an RTX 4090, 2.0x faster"."""
    before = figure.passage.tokens[figure.first - 1] if figure.first else ""
    return figure.text[0].isdigit() and before == before.lower() and not _is_dimension(figure)


def _is_dimension(figure: Figure) -> bool:
    """The second 16 of "16 × 16"."""
    return figure.before(1) in ("× ", "x ")


def _bare_factors(numbers: list[Figure]) -> list[Figure]:
    """Those of "speedups of 1.9, 1.3 and 1.2". A whole number after the first may count anything."""
    found: list[Figure] = []
    for number in (number for number in numbers if number.form == "bare"):
        is_listed = found and "." in number.text and LIST_GAP.fullmatch(found[-1].until(number))
        if _is_bare_factor(number) or (is_listed and not _MEASURE_AFTER.match(number.after(3))):
            found.append(number)
    return found


def _is_bare_factor(figure: Figure) -> bool:
    after = figure.after(3)
    return bool(
        _FACTOR_AFTER.match(after) or (_FACTOR_BEFORE.search(figure.before(9)) and not _MEASURE_AFTER.match(after))
    )


def _is_count(figure: Figure, card_starts: set[tuple[Passage, int]]) -> bool:
    """ "8x A100", "4x NVIDIA H100" and "A100 x4" count cards."""
    if figure.unit != "x" or figure.low or "." in figure.text or figure.text.endswith("fold"):
        return False
    passage, at = figure.passage, figure.last
    if figure.text[0] in "x×":
        follows_a_card = any((passage, figure.first - back) in card_starts for back in (1, 2))
        return follows_a_card and figure.before(1) not in ("and ", ", ")
    while (passage, at) not in card_starts and passage.word(at) in _BEFORE_A_MODEL:
        at += 1
    return (passage, at) in card_starts or passage.word(at) == "gpus"


def _is_uncertainty(figure: Figure) -> bool:
    """The figures of "(95% CI: [27%, 35%])" and "± 2%" qualify a result, and are none."""
    return bool(_UNCERTAINTY.search(figure.before(12))) or figure.after(1) in ("ci ", "confidence ")
