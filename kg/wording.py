"""Counts and lists in words, for messages and notes."""

from collections.abc import Sequence

Names = str | Sequence[str] | None
"""One name, several joined by commas, or a list. Any of them will do."""


def counted(count: int, one: str, many: str | None = None) -> str:
    """`counted(2, "paper has", "papers have")` is "2 papers have"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def out_of(count: int, total: int, noun: str = "paper") -> str:
    """Such as "41 of 126 papers"."""
    return f"{count:,} of {counted(total, noun)}"


def some(names: Sequence[str], most: int) -> str:
    """Such as "A100, H100 and 3 more"."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def either(names: Sequence[str]) -> str:
    """Such as "A100, H100 or B200"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} or {names[-1]}"


def split_names(given: Names) -> list[str]:
    """The names in an option that may be repeated, or hold several between commas."""
    names = []
    for each in [given] if isinstance(given, str) else given or ():
        parts = [part.strip() for part in each.split(",") if part.strip()]
        # An option of nothing but commas stays, to be refused, rather than quietly filter nothing.
        names += parts or [each]
    return list(dict.fromkeys(names))


def shortened(text: str, longest: int) -> str:
    """Cut after a word, or within one in a script without spaces."""
    if len(text) <= longest:
        return text
    return (text[:longest].rpartition(" ")[0] or text[: longest - 1]).rstrip(" ,;:") + "…"


def byline(authors: Sequence[str]) -> str:
    """Such as "Ada Lovelace et al."."""
    return " ".join([*authors[:1], *(["et al."] if len(authors) > 1 else [])])
