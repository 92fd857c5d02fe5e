"""When two spellings count as one. It shares no code with the extractors, whose faults would otherwise cancel out."""

import re
import unicodedata

_LATEX = re.compile(r"\\(?:text\w+|math\w+|emph|bf|it|em|tt|sc)\b")
_AROUND_A_MODEL = re.compile(
    r"\b(?:nvidia|amd|intel|google|huawei|apple|cerebras|graphcore|tenstorrent|habana|qualcomm|geforce|tesla|quadro"
    r"|instinct|radeon|aws|data center|gpu|architecture|generation|grace \w+|superchip|sxm\d?|pcie|nvl|\d+ ?gb)\b"
)
_FILLER = {"a", "an", "the", "of", "on", "to", "in", "with", "and", "or", "its", "their", "our"}


def key(name: str) -> str:
    return re.sub(r"[^a-z0-9+]", "", unicodedata.normalize("NFKD", _LATEX.sub("", name)).casefold())


def model_key(name: str) -> str:
    """An "NVIDIA A100 80GB" is an "a100"."""
    return key(_AROUND_A_MODEL.sub(" ", name.casefold())) or key(name)


def card_key(name: str) -> str:
    """In rows and whole papers, a K40c and a K40m are also a K40."""
    return re.sub(r"^(k[24]0x?)[cm]$", r"\1", model_key(name))


def same_words(one: str, other: str) -> bool:
    """Two quotes of one phrase may start and end a few words apart."""
    ours, theirs = _words(one), _words(other)
    enough = max(1, 0.6 * min(len(ours), len(theirs)), 0.3 * len(ours | theirs))
    return key(one) == key(other) or len(ours & theirs) >= enough


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z0-9]+", _LATEX.sub("", text).casefold())} - _FILLER
