"""The word lists that training counts from the corpus."""

from functools import cache

from kg.resources import DATA


@cache
def common_words() -> frozenset[str]:
    """Words that papers write in lower case. With a capital, one of them may merely start a sentence."""
    return frozenset((DATA / "models" / "common-words.txt").read_text(encoding="utf-8").split())


@cache
def generic_names() -> frozenset[str]:
    """Capitalised words that many papers use and that name no particular system, in lower case: "gpu", "nvidia"."""
    return frozenset((DATA / "models" / "generic-names.txt").read_text(encoding="utf-8").split())
