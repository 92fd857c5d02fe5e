"""LaTeX, ligatures and hard wraps removed, with a way back to the original offsets.

pylatexenc converts LaTeX but keeps no offsets, and takes a bare `%` for a comment, which abstracts never mean.
"""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass

_SYMBOLS = {
    "times": "×", "texttimes": "×", "sim": "~", "thicksim": "~", "approx": "~", "simeq": "~", "textasciitilde": "~",
    "pm": "±", "cdot": "·", "le": "≤", "leq": "≤", "lesssim": "≤", "ge": "≥", "geq": "≥", "gtrsim": "≥", "gt": ">",
    "lt": "<", "textless": "<", "textgreater": ">", "to": "→", "rightarrow": "→", "uparrow": "↑",
    "downarrow": "↓", "percent": "%", "circ": "°",
    "textendash": "–", "textemdash": "—", "quad": " ", "qquad": " ", "ldots": "…", "dots": "…", "ie": "i.e.",
    "eg": "e.g.", "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "Delta": "Δ", "epsilon": "ε",
    "varepsilon": "ε", "lambda": "λ", "mu": "μ", "nu": "ν", "pi": "π", "sigma": "σ", "tau": "τ", "phi": "φ",
}  # fmt: skip
_STYLE = re.compile(r"text\w*|math\w+|emph|bf|it|em|tt|sc|rm|sf|bm|bold\w+|u(?:nder)?line|left|right|xspace|url")
_CHARACTERS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-", "‑": "-", "−": "-", "∼": "~",
               "≈": "~", "✕": "×", "⨉": "×", "’": "'", "％": "%"}  # fmt: skip
_ACCENTS = {"'": "\u0301", '"': "\u0308", "`": "\u0300", "^": "\u0302"}
# A line that breaks after one of these words breaks at a real hyphen.
_COMPOUND_HEADS = re.compile(
    r"low|high|non|self|cross|end|to|of|the|state|real|fine|coarse|large|small|long|short|open|single|mixed|half|double"
    r"|memory|compute|hardware|energy|tensor|warp|block|load|data|time|well|cost|zero|two|three|parameter|based",
    re.IGNORECASE,
)
_SPACE = r"[ \t\r\f\v\xa0\u2000-\u200a\u202f\u2028\x85]"
_MARKUP = re.compile(
    rf"""(?=[^a-zA-Z0-9 ,.]|\ \s|sim\d|times|texttimes|https?:|github\.com)(?:
      (?P<address>(?:https?://|github\.com/)[^\s{{}}()]*[^\s{{}}().,;])
    | (?P<paragraph>{_SPACE}*\n(?:{_SPACE}*\n)+{_SPACE}*)
    | (?P<hyphen>(?<=[^\W\d])-(?:{_SPACE}*\n{_SPACE}*(?=\w)|(?<=[a-z]-)\ (?=[a-z]))(?!(?:and|or|to|vs|versus)\b))
    | (?P<space>\s+)
    | (?P<currency>(?<![^\s(~])\$(?=\d[^$]*(?:\Z|[\s(]\$\d)))
    | (?P<dropped>\\(?:cite\w*|ref|label|href|(?:text)?color)\{{[^{{}}]*\}}|\\[!()\[\]/-]|[{{}}\xad\u200b\ufeff\ufffe®™]
        |\^\{{?\\text\w*\{{TM\}}|(?<=\d)\\,(?=\d{{3}})|\$|[\x00-\x08\x0e-\x1b])
    | \\(?P<accent>['"`^])\{{?(?P<letter>[A-Za-z])
    | \\(?P<command>[A-Za-z]+)
    | \\(?P<escaped>.)
    | (?P<stripped>(?<=\d)(?:text)?times(?![a-z])|(?<![A-Za-z])sim(?=\d[\d.,]*(?:[%xBMK]|times|\b)))
    | (?P<tie>(?<=[A-Za-z.])~(?=[\w\\$])|(?:(?<=\d)|(?<=[\d}}]\$))~(?=[A-WYZa-wyzµμ]|\$[µμ\\]))
    | (?P<character>[{"".join(_CHARACTERS)}])
    )""",
    re.VERBOSE | re.DOTALL,
)
_LAST_WORD = re.compile(r"[^\W\d]+$")


@dataclass(frozen=True)
class CleanText:
    """Plain text. Paragraphs are separated by one line feed, and words by spaces."""

    text: str
    source: str
    _starts: list[int]
    _pieces: list[tuple[int, int, bool]]
    """For the piece of `text` at each of `_starts`: its start and end in `source`, and whether it is a plain copy."""

    def original(self, start: int, end: int) -> tuple[int, int]:
        """The offsets in `source` of `text[start:end]`, widened so that a quote closes the `$` or `{` it opens."""
        first, last = self._locate(start)[0], self._locate(end - 1)[1]
        while self.source[last : last + 1] == "}" and self._count("{", first, last) > self._count("}", first, last):
            last += 1
        if self._count("$", first, last) % 2:
            if self.source[last : last + 1] == "$":
                last += 1
            elif self.source[first - 1 : first] == "$":
                first -= 1
        return first, last

    def _count(self, character: str, start: int, end: int) -> int:
        return self.source.count(character, start, end)

    def _locate(self, offset: int) -> tuple[int, int]:
        at = bisect_right(self._starts, offset) - 1
        start, end, copied = self._pieces[at]
        if copied:
            start += offset - self._starts[at]
            return start, start + 1
        return start, end


def clean(source: str) -> CleanText:
    """`RTX~5090` becomes `RTX 5090`, `1.57$\\times$` becomes `1.57×`, and `{\\bf PSA}` becomes `PSA`."""
    parts: list[str] = []
    starts: list[int] = []
    pieces: list[tuple[int, int, bool]] = []
    length = done = 0

    def emit(text: str, start: int, end: int, copied: bool) -> None:
        nonlocal length
        if text:
            parts.append(text)
            starts.append(length)
            pieces.append((start, end, copied))
            length += len(text)

    for match in _MARKUP.finditer(source):
        emit(source[done : match.start()], done, match.start(), True)
        emit(_replacement(match), match.start(), match.end(), False)
        done = match.end()
    emit(source[done:], done, len(source), True)
    return CleanText("".join(parts), source, starts, pieces)


def plain(quote: str) -> str:
    """A quote as a person would type it: clean, and on one line."""
    return " ".join(_MARKUP.sub(_replacement, quote).split())


def _replacement(match: re.Match[str]) -> str:
    found = match[0]
    match match.lastgroup:
        case "address":  # A name that stands only in a URL is no mention.
            return "link"
        case "currency":
            return found
        case "paragraph":
            return "\n"
        case "space" | "tie":
            return " "
        case "hyphen":
            return "" if _splits_one_word(match) else "-"
        case "letter":
            return unicodedata.normalize("NFC", match["letter"] + _ACCENTS[match["accent"]])
        case "command":
            return _SYMBOLS.get(found[1:], "" if _STYLE.fullmatch(found[1:]) else found[1:])
        case "escaped":
            return " " if found[1] in ",;:\\" or found[1].isspace() else found[1]
        case "stripped":  # Hugging Face drops the backslashes: "2.37times".
            return _SYMBOLS[found]
        case "character":
            return _CHARACTERS[found]
    return ""


def _splits_one_word(hyphen: re.Match[str]) -> bool:
    head = _LAST_WORD.search(hyphen.string[max(0, hyphen.start() - 20) : hyphen.start()])
    if not head or _COMPOUND_HEADS.fullmatch(head[0]):
        return False
    return head[0][-1].islower() and hyphen.string[hyphen.end()].islower()
