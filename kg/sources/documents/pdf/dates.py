"""When a paper was published, by its venue line or its copyright line. Any other date on the page may be anything's."""

import re
from collections.abc import Sequence

from kg.model import Reference
from kg.sources.fields.dates import parse_date

_MONTH = r"(?P<month>(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6})\.?"
_YEAR = r"(?P<year>(?:19[5-9]|20\d)\d)\b"
_UNTIL = r" ?[-–—] ?(?:[A-Z][a-z]+\.? )?\d\d?"
_EDITION = r"(?:^|\t|\()(?:[A-Z][\w+/-]* ){0,2}[A-Z][\w+/-]* ?(?:[’']\d\d|20\d\d|(?<=[A-Z])\d\d)\)?,? "
"""As in "SOSP ’23, " or "SC22, "."""
_JOURNAL = r"[A-Z][A-Za-z]*\.?(?: (?:[A-Z][A-Za-z]*[.,:]?|of|and|on|in|for|the|&)){1,9}"
_DATE_LINES = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:Publication date|Published(?: online)?|Date of publication):? (?:\d\d? )?{_MONTH} (?:\d\d?, )?{_YEAR}",
        rf"{_EDITION}(?:\d\d?(?:{_UNTIL})? )?{_MONTH} (?:\d\d?(?:{_UNTIL})?, )?{_YEAR}, [A-Z]",
        rf"^{_MONTH} \d\d?{_UNTIL}, {_YEAR} ?[•,|] ?[A-Z]",
        rf"\b(?i:vol\.|volume) ?\d+, (?i:no\.|number|issue) ?\d+, (?:pages \S+ )?(?:{_MONTH} )?{_YEAR}",
        rf"^Published (?:as a \w+ paper at|in) [^()]{{3,60}}?[ (](?:\d\d/)?{_YEAR}\)?$",
        rf"^(?:\d+\w\w|Proceedings of the) .*\b(?:Conference|Symposium|Workshop)\b.*\(\w+ {_YEAR}\)",
        rf"\b(?:PMLR \d+|PVLDB, \d+ ?\(\d+\): [\d –-]+), {_YEAR}",
        rf"\b(?:Available online|this version posted) (?:\d\d? )?{_MONTH} (?:\d\d?, )?{_YEAR}",
        rf"^{_JOURNAL} (?:\d+ )?\({_YEAR}\),? \d+(?:[:–-]\d+)*(?:\t.*)?$",
        rf"^Proceedings of (?:the \d+ ?\w\w|Machine Learning) [^()]{{3,120}}(?:, |\(\w+ ){_YEAR}[.)]*$",
        rf"(?:^|\t){_YEAR} (?:\d+\w\w )?(?:IEEE|ACM|USENIX)\b[^.]*\b(?:Conference|Symposium|Workshop)\b[^.]*$",
        rf"\b{_YEAR}(?: Workshops)?, (?:LNCS|LNAI|CCIS) \d+, pp\.",
        rf"\b(?i:vol\.|volume) ?\d+, (?i:no\.) ?\d+, Article \d+, {_YEAR}",
        rf"^Accepted (?:at|to) [A-Z][A-Za-z]+ {_YEAR}\.?$",
        rf"^(?:\d{{4}}-\d{{3}}[\dX] )?(?:\([cC]\)|c ?⃝?|⃝ ?c) ?{_YEAR} [A-Z]",
        rf"(?:(?:©|Copyright|\$\d+\.00 c\b) ?)+(?:\(c\) )?{_YEAR}(?! ?[-–])",
        rf"^(?:©|\S?c) ?(?:The Author|Springer)\D*{_YEAR}",
    )
]
_TEMPLATE = re.compile(
    r"Conference ?[’']17|Woodstock|Conference acronym|LATEX CLASS FILES|\b20XX\b|J\. ACM,? (?:Vol\. )?37, ", re.I
)
"""Templates come with a venue and a year filled in."""


def published(lines: Sequence[str], references: Sequence[Reference]) -> str | None:
    """From the lines around the first page's text: to the month if the venue gives it, else the year."""
    if any(map(_TEMPLATE.search, lines)):
        return None
    for pattern in _DATE_LINES:
        if found := next(filter(None, map(pattern.search, lines)), None):
            date = parse_date(f"{found.groupdict().get('month') or ''} {found['year']}".strip())
            return None if _cites_later_work(int(found["year"]), references) else date
    return None


def _cites_later_work(year: int, references: Sequence[Reference]) -> bool:
    """Then the line was left over from an older paper."""
    later = re.compile(rf"[ (](?:{'|'.join(map(str, range(year + 2, year + 15)))})[.)]")
    return sum(bool(later.search(entry.text)) for entry in references) >= 3
