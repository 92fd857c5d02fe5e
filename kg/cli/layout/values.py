"""Single values as people read them, on a terminal and in Markdown."""

from functools import lru_cache

from kg.text import plain

_LABELS = {
    "memory_gb": "memory (GB)",
    "bandwidth_gbs": "bandwidth (GB/s)",
    "power_w": "power (W)",
    "variant": "specs are for",
    "year": "released",
}
_FROM_PAPERS = ("sentence", "quote", "passage", "abstract", "other_sentences")
_plain = lru_cache(maxsize=4096)(plain)
"""An answer quotes a sentence for each figure and link in it."""


def label(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " "))


def readable(name: str, value: object) -> str:
    """The value of the field with this name. A paper's own text loses its LaTeX."""
    if isinstance(value, list):
        return ("; " if name in ("authors", "in", "against", "other_sentences", "other_reasons") else ", ").join(
            readable(name, each) for each in value
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2f}" if name == "confidence" else f"{value:,.12g}"
    if isinstance(value, int):
        return str(value) if name == "year" else f"{value:,}"
    if not value:
        return ""
    return _plain(str(value)) if name in _FROM_PAPERS else " ".join(str(value).split())


def more_rows(count: int) -> str:
    return f"… and {count:,} more (--limit 0 shows all)"
