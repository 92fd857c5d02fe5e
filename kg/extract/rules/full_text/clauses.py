"""Whose work a clause of the body speaks of, and whether it tells of something that was done.

The patterns read lower-case tokens with a space after each, as `Mention.before` gives them.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from kg.extract.document import Mention, Passage
from kg.extract.rules.full_text.outline import Paragraph, Section
from kg.model import BlockKind

Owner = Literal["own", "others"]

CITATION = r"(?:\[ \d[\d ,–-]*\] |\( [^()]*\b(?:19|20)\d\d[a-z]? \) )"
_CLAUSE_START = re.compile(
    r"(?<!\S)(?:(?:while|whereas|but|although|though|since(?! the)|because|which|whose|who|where|;) "
    r"|(?<=, )(?:and |as |so )?(?=we |our |they )|and (?=we |they |used? |instead ))"
)
_CLAUSE_END = re.compile(rf"{_CLAUSE_START.pattern}|(?<!\S)that ")
_CREDIT = re.compile(
    r"(?:following|as in|as with|similar(?:ly)? to|like|consistent with|in line with) (?:[^,(]|\(.*?\))*, "
)
_OWN = (
    r"we|our|ours|us|i(?! [./])|this (?:paper|work|study|article|thesis|research|project)|the proposed"
    r"|all (?:the )?experiments|the experiments(?= are)"
)
_OTHERS = (
    r"et al|they(?! are| were)|their|the authors|original (?:paper|work|study|publication)|others|researchers"
    r"|reports? that|^(?:in \[|for context|for reference)|(?P<vague>(?:prior|previous|earlier|recent|other|existing) "
    r"(?:\w+ )?(?:work|stud|paper|approach|system|method|finding|experiment|result)\w*)"
)
_PRESENT_PASSIVE = re.compile(r"\b(?:is|are) (?:\w+ (?:- )?)?(?:\w+ed|run)\b")
_CITED_SUBJECT = re.compile(
    rf"{CITATION}(?:also |further )?(?:was|were|is|are|has|have|ran|took|built|\w+(?:ed|[^su]s)) "
)
_QUOTED = re.compile(
    r"\b(?:(?:taken|copied|quoted|cited|borrowed|sourced) (?:\w+ )?from|(?:data|traces?|numbers) provided by"
    r"|according to (?:\[|nvidia|amd)"
    r"|(?:reported|published) (?:by|(?:\w+ ){0,4}in (?:\[|their|its|the original)))"
)
_UNREAL = re.compile(
    r"\b(?:would|might|will|may(?! \d)|should|could (?:be|also|further|\w+ly)|if(?! not| otherwise)|suppose|assum\w+"
    r"|expects?|(?:expected|likely|remains?|plans?|planning|hope|intend|direction is|next step is) to|anticipate"
    r"|under development|believe|leave|future|upcoming|as an example|appl(?:y|ies|icable) (?:\w+ )?to"
    r"|can (?:\w+ )?be (?:\w+ )?(?:ported|extended|applied|adapted|generali[sz]ed))\b"
)
_NOT_DONE = re.compile(
    r"\b(?:(?:not|cannot|never|unable to|t) (?:\w+ ){0,2}(?:evaluat|test|run|us[ei]|includ|consider|support|rel[yi]"
    r"|requir|need|have|measur|compar|target|tun|port|tri|try|optimi)\w*|no access|lack\w*|unavailab\w+) "
    r"(?:[^,]\S* ){0,7}$|\b(?:rather than|instead of|unlike|without) (?:\w+ ){0,2}$"
)
_UNAVAILABLE = re.compile(r"(?:\w+ )?(?:is|are|was|were) (?:not (?:yet )?|un)(?:available|supported|used)\b")
_LIKENESS = re.compile(
    r"\b(?:(?:similar|comparable|equivalent|analogous|akin|identical|close) to"
    r"|(?:variant|version|successor|predecessor) of"
    r"|inspired by|(?:introduced|added|available|starting|beginning) (?:with|in|from|since|by)|since) "
    r"(?:that of |those of |the |an? |\d+ |nvidia |' s )*$"
)
SIMULATED = re.compile(r"\bsimulators?\b|\bwe (?:simulate|model)\b|sim\b|cycle ?- ?(?:accurate|level)", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    """The clause around one mention."""

    before: str
    after: str
    owner: Owner | None
    """Who its subject is, or that of the clause that it continues."""
    section: Section
    form: BlockKind

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def is_denied(self) -> bool:
        return bool(_NOT_DONE.search(self.before) or _UNAVAILABLE.match(self.after))

    @property
    def is_aside(self) -> bool:
        """About other people's work, or about what might be, was not done, or is only alike."""
        return bool(
            self.owner == "others"
            or (self.section == "related" and self.owner != "own")
            or _QUOTED.search(self.text)
            or _UNREAL.search(self.text)
            or self.is_denied
            or (_LIKENESS.search(self.before) and not (SIMULATED.search(self.text) or "simulat" in self.text))
        )


class Clauses:
    """Reads the clauses of one body, in which the paper's own systems go by `own_names`."""

    def __init__(self, paragraphs: list[Paragraph], own_names: Collection[str]) -> None:
        names = (" ".join(re.findall(r"[^\W_]+|\S", name.casefold())) for name in own_names)
        self._subject = re.compile(rf"(?<!\S)(?:(?P<own>{'|'.join([_OWN, *map(re.escape, names)])})|{_OTHERS}) ")
        self._places = {
            passage.index: (paragraph, index)
            for paragraph in paragraphs
            for index, passage in enumerate(paragraph.passages)
        }

    def around(self, mention: Mention) -> Clause:
        paragraph, index = self._places[mention.passage.index]
        *earlier, before = _CLAUSE_START.split(mention.before(len(mention.passage)))
        after = _CLAUSE_END.split(mention.after(len(mention.passage)))[0]
        # What follows counts only if nothing precedes: "On the H100, Fuse is faster." A cited author is no subject.
        parts = [before, *reversed(earlier), re.sub(CITATION, "[ 1 ] ", after)]
        owner = next(self._owners(parts, paragraph), None)
        if any(map(_QUOTED.search, earlier)) and self._owner(before, paragraph) != "own":
            owner = "others"
        if not owner and paragraph.section != "experiments":  # "Kim et al. built a solver. It ran on a K40."
            sentences = map(_spaced, reversed(paragraph.passages[max(0, index - 2) : index]))
            owner = "others" if next(self._owners(list(sentences), paragraph), None) == "others" else None
        if not owner and paragraph.tells_implementation:
            owner = "own"
        return Clause(before, after, owner, paragraph.section, paragraph.form)

    def _owners(self, texts: list[str], paragraph: Paragraph) -> Iterator[Owner]:
        return filter(None, (self._owner(text, paragraph) for text in texts))

    def _owner(self, text: str, paragraph: Paragraph) -> Owner | None:
        """The first party named is the subject: "we rerun their code" is the paper's own work."""
        text = text[credit.end() :] if (credit := _CREDIT.match(text)) else text
        named, cited = self._subject.search(text), _CITED_SUBJECT.search(text)
        # Among the experiments, "PyTorch [3] is used" and "existing methods are timed" are the paper's own doing.
        if paragraph.section == "experiments" and _PRESENT_PASSIVE.search(text):
            cited, named = None, None if named and named["vague"] else named
        if cited and (not named or cited.start() < named.start()):
            return "others"
        return ("own" if named["own"] else "others") if named else None


def _spaced(passage: Passage) -> str:
    return " ".join([*passage.lower, ""])
