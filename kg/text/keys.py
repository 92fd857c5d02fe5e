"""The normalised spelling under which names are compared."""

import re
import unicodedata

_BETWEEN_NUMBERS = re.compile(r"(?<=\d)(?!\.\d)[\W_]+(?=\d)")
_NOISE = re.compile(r"[^\w+.-]|_|(?<!\d)[.-]|[.-](?!\d)")


def cased_key(name: str) -> str:
    """A name without its spaces, punctuation and accents. Numbers stay apart: Llama-3-8B is not Llama-38B."""
    if name.isascii() and (name.isalnum() or name.replace(" ", "").replace("-", "").isalpha()):
        return name.replace(" ", "").replace("-", "")
    return _NOISE.sub("", _BETWEEN_NUMBERS.sub("-", unicodedata.normalize("NFKD", name)))


def name_key(name: str) -> str:
    """The same for "FlashAttention-3", "Flash Attention 3" and "flashattention3"."""
    return cased_key(name).casefold()
