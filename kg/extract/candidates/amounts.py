"""Every number that may be an absolute result: a time, rate, memory size, power, energy or price.

"From 40 s to 1.2M tokens per second" gives 40 `s` and 1200000 `tokens/s`. The units are in `data/units.toml`.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace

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
    read_number,
    read_range,
    starts_a_change,
    token_span,
)
from kg.extract.document import Passage
from kg.model import Metric
from kg.resources import DATA

_TABLE: dict[Metric, dict[str, str]] = tomllib.loads((DATA / "units.toml").read_text(encoding="utf-8"))  # type: ignore[assignment]
_METRICS = {unit: metric for metric, units in _TABLE.items() for unit in units}
_UNITS = list(_METRICS)
_SPELLINGS = [spelling.replace(" ", "[ -]") for units in _TABLE.values() for spelling in units.values()]
_UNIT = re.compile(f"(?:{'|'.join(f'({spelling})(?![a-z0-9])' for spelling in _SPELLINGS)})", re.IGNORECASE)
_NOT_A_NOUN = r"(?!(?:and|or|of|on|in|at|to|for|with|by|than|times|x|the|an?)\b)"
# The card of "300 A100 GPU hours", or a word such as "total".
_GPU_TIME = re.compile(
    rf"(?:(?:{_NOT_A_NOUN}[a-z][\w-]*[ -]){{1,3}}?GPU|(?:NVIDIA )?(?-i:[A-Z]{{1,2}}\d{{2,4}}[A-Z]?))"
    r"(?=[ -](?:hour|day|year|minute)s?\b)",
    re.IGNORECASE,
)
_COUNTED = re.compile(rf"(?:{_NOT_A_NOUN}[a-z][\w-]* ){{0,2}}?{_NOT_A_NOUN}(?P<noun>[a-z][\w-]*)(?=[ -]per| ?/)", re.I)
_PER = re.compile(r"[ -]per[ -]|/ ?| / ")
_WORD = re.compile(r"[^\W\d]+")
_DEVICES = frozenset(["gpu", "node", "device", "card", "chip", "core"])

# Before any other word, "a second" counts.
_AFTER_A_TIME = "on|in|at|for|per|of|to|with|and|or|using|while|when|even|across|from|each|latency"
_OPENING = rf"(?=[\d$]|an?\ |one|sin|hal|{'|'.join(word[:3] for word in WORDS)})"
_NUMBER = re.compile(
    rf"""(?<![\w.^/]){_OPENING}(?P<dollar>\$\ ?)?
        (?:(?P<value>{NUMBER})(?P<magnitude>{MAGNITUDE}|(?-i:[MB])(?![a-zA-Z]))?{UNCERTAINTY}?\+?
        | (?P<one>half(?:[\ -]an?)?|one|an?|single)
            (?=[\ -](?:gpu[\ -])?(?:(?:milli)?second|minute|hour|day|week|month)\b)
            (?!\ second\ (?!(?:{_AFTER_A_TIME})\b)\w))""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_SLASH = re.compile(rf"(?<=\d/)(?P<dollar>(?!))?(?P<value>{DIGITS})(?P<magnitude>(?!))?(?P<one>(?!))?")
_PRICE_BEFORE = re.compile(r"\$[\d.,]+[kKM]?[-–]+$")
_NEXT_SMALLER = {"day": ("h", 24), "h": ("min", 60), "min": ("s", 60)}
_RANGE = re.compile(TO, re.VERBOSE)


def metric_of(unit: str) -> Metric:
    """Performance per watt is energy, and per dollar cost. Anything else per time is a speed."""
    top, *below = unit.split("/")
    metrics = {_METRICS.get(part) for part in (top, *below)}
    if "cost" in metrics:
        return "cost"
    if "energy" in metrics:
        return "energy"
    return "memory" if _METRICS.get(top) == "memory" and "speed" not in metrics else "speed"


def amounts(passage: Passage) -> list[Figure]:
    found: list[Figure] = []
    later: tuple[re.Match[str], Figure] | None = None
    # From the end, as a number without a unit takes that of the next: "12, 15 and 20 ms".
    for match, unit, end in reversed(list(_numbers(passage))):
        first, last = token_span(passage, match.start(), end)
        value = read_number(_number(match), match["magnitude"])
        figure = Figure(passage, first, last, value, None, unit, "word" if match[0][0].isalpha() else "signed")
        gap = passage.source[end : later[0].start()] if later else ""
        if later and later[1].unit.startswith(unit) and later[1].low is None and _is_range(figure, gap):
            low, high = read_range(_number(match), match["magnitude"], _number(later[0]), later[0]["magnitude"])
            if low < high:
                found[-1] = replace(later[1], first=first, low=low)
                later = match, found[-1]
                continue
        if later and gap == " " and (whole := _as_one_time(figure, later[1])):
            found[-1] = whole
            later = None
            continue
        if not unit and later and _shares_unit(figure, later[1]):
            figure = replace(figure, unit=later[1].unit, form="bare")
        later = (match, figure) if figure.unit and value else None
        if later:
            found.append(figure)
    return found[::-1]


def _number(match: re.Match[str]) -> str:
    """As `read_number` takes it: "an hour" is 1, and "half an hour" 0.5."""
    return match["value"] or ("0.5" if match["one"].lower().startswith("half") else "1")


def _numbers(passage: Passage) -> Iterator[tuple[re.Match[str], str, int]]:
    """Each number, its unit if it has one, and where that ends."""
    text, end, done = passage.source, passage.ends[-1], 0
    matches = [*_NUMBER.finditer(text, passage.starts[0], end), *_AFTER_SLASH.finditer(text, passage.starts[0], end)]
    for match in sorted(matches, key=re.Match.start):
        in_a_name = re.search(r"[^\W\d]-$", text[max(0, match.start() - 2) : match.start()])
        if match.start() < done or is_unreadable(match) or (in_a_name and not text.endswith("sub-", 0, match.start())):
            continue
        at = match.end() + (text[match.end() : match.end() + 1] in (" ", "-"))
        priced = match["dollar"] or _PRICE_BEFORE.search(text, max(0, match.start() - 12), match.start())
        unit, stop = ("USD", match.end()) if priced else _unit_at(text, at, end)
        if unit:
            unit, done = _with_divisors(unit, text, stop, end)
            if unit in _METRICS or _METRICS.keys() & unit.split("/"):
                yield match, unit, done
        elif not text[match.end() : match.end() + 1].isalnum():
            yield match, "", match.end()


def _unit_at(text: str, at: int, end: int) -> tuple[str, int]:
    """A unit, or the noun of a rate such as "images per second"."""
    if card := _GPU_TIME.match(text, at, end):
        time, stop = _unit_at(text, card.end() + 1, end)
        return f"GPU-{time}", stop
    if known := _UNIT.match(text, at, end):
        return _short_form(known), known.end()
    if counted := _COUNTED.match(text, at, end):
        if known := _UNIT.match(text, counted.start("noun"), end):
            return _short_form(known), known.end()
        return counted["noun"], counted.end()
    return "", at


def _short_form(known: re.Match[str]) -> str:
    return _UNITS[(known.lastindex or 1) - 1]


def _with_divisors(unit: str, text: str, at: int, end: int) -> tuple[str, int]:
    """ "ms per token" is `ms/token`."""
    while per := _PER.match(text, at, end):
        if known := _UNIT.match(text, per.end(), end):
            unit, at = f"{unit}/{_short_form(known)}", known.end()
        elif (word := _WORD.match(text, per.end(), end)) and _ends_the_noun(word, per):
            unit, at = f"{unit}/{word[0]}", word.end()
        else:
            break
    return unit, at


def _ends_the_noun(word: re.Match[str], per: re.Match[str]) -> bool:
    """In "per 4K frame" or "per training step", one word would give half a unit."""
    rest = word.string[word.end() : word.end() + 12]
    is_last = re.match(r"$|[.,;:)]| (?:\(|(?:on|in|at|for|with|and|or|to|of|using|while|when|per|from)\b)", rest)
    return "/" in per[0] or word[0].lower() in _DEVICES or bool(is_last)


def _as_one_time(larger: Figure, smaller: Figure) -> Figure | None:
    """ "1 hour 30 minutes" is 90 minutes."""
    unit, factor = _NEXT_SMALLER.get(larger.unit, ("", 0))
    if smaller.unit != unit or smaller.low or smaller.value >= factor or not float(larger.value).is_integer():
        return None
    return replace(smaller, first=larger.first, value=larger.value * factor + smaller.value)


def _is_range(low: Figure, gap: str) -> bool:
    if gap == " and ":
        return low.before(1) == "between "
    return bool(_RANGE.fullmatch(gap)) and not ("to" in gap and starts_a_change(low))


def _shares_unit(figure: Figure, later: Figure) -> bool:
    """ "12" in "12 and 20 ms" or "from 12 to 8 ms", but not "4090" in "on an RTX 4090, 20 ms"."""
    before = figure.passage.tokens[figure.first - 1] if figure.first else ""
    gap = figure.until(later)
    joined = LIST_GAP.fullmatch(gap) or gap in ("to ", "→ ", "- > ", "vs . ", "vs ", "versus ")
    return bool(joined) and figure.form == "signed" and before == before.lower()
