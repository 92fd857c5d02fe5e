"""The version of a framework: "PyTorch 2.3.1", "CUDA Toolkit v12.4", "GCC [7] (version 8)", "version 2.0 of TVM"."""

import re
from collections.abc import Iterable

from kg.extract.candidates.numbers import token_span
from kg.extract.document import Mention
from kg.extract.rules.full_text.body import Body
from kg.model import Link

_NUMBER = r"(?P<version>\d{1,4}(?:\.(?:\d+|x\b))*(?:\.?(?:rc|[abp]|dev|post)\d+|(?<=\.\d)[a-c]\b)?(?:\+\w+)?)"
_AFTER = re.compile(
    rf"""(?:\ ?\[[\d, ]+\])?(?:\ (?:toolkit|toolchain|sdk|runtime|library|compiler|framework|platform|simulator))?
    (?:(?P<marked>,?\ (?:\(|with\ )?(?:version|ver\.|release)(?:\ is|:)?\ v?|\ ?[(-]?v\.?\ ?)
      |\ [(|]\ ?|:?\ |-|\ ?(?:==|[@~∼]))
    {_NUMBER}(?![\w%×]|\.\d|,\d|\ ?(?:[×%]|x\b|[KMG]i?B\b|ms\b|s\b|times\b)|-\w)""",
    re.VERBOSE | re.IGNORECASE,
)
_SET_UP_TABLE = re.compile(r"\b(?:version|software|driver|os|ubuntu|xeon|epyc)\b", re.IGNORECASE)
_BEFORE = re.compile(rf"\bversion {_NUMBER} of (?:the )?$", re.IGNORECASE)
_HIGHEST_VERSION = 30
_AT_LEAST = re.compile(r"\+| (?:or|and) (?:later|newer|higher|above)")
_ENDS_A_PHRASE = re.compile(r"[.,;)]| (?:and|with|on|for|to|as|in)\b| ?\[")


def with_version(link: Link, mentions: Iterable[Mention], body: Body) -> Link:
    """The link with the first version that the paper's own set-up gives, in its fullest form."""
    found: dict[str, tuple[Mention, Mention]] = {}
    for mention in mentions:
        if (match := _version_at(mention, body)) and _is_set_up(mention, body):
            place = Mention(mention.passage, *token_span(mention.passage, *match.span("version")))
            found.setdefault(match["version"], (mention, place))
    if not found:
        return link
    fullest = max((version for version in found if version.startswith(next(iter(found)))), key=len)
    mention, place = found[fullest]
    if link.span.field == "body":  # Another sentence might show another version.
        link = mention.link(link.relation, link.entity, link.confidence)
    return link.model_copy(update={"version": fullest, "quotes": (place.quote("version", fullest),)})


def is_versioned(mention: Mention, body: Body) -> bool:
    return _version_at(mention, body) is not None and _is_set_up(mention, body)


def _version_at(mention: Mention, body: Body) -> re.Match[str] | None:
    text, (start, end), last = mention.passage.source, mention.offsets, mention.passage.ends[-1]
    match = _AFTER.match(text, end, last) or _BEFORE.search(text, max(mention.passage.starts[0], start - 40), start)
    if match and _AT_LEAST.match(text, match.end()):
        return None
    if not match or match.re is _BEFORE or match["marked"]:
        return match
    if body.paragraph(mention).form in ("table", "figure"):  # There a name is mostly followed by its result.
        return match if _SET_UP_TABLE.search(body.paragraph(mention).text) and "." in match["version"] else None
    if not match["version"].isdigit():
        return match
    is_plausible = int(match["version"]) <= _HIGHEST_VERSION or 2000 < int(match["version"]) < 2100
    return match if is_plausible and "(" not in match[0] and _ENDS_A_PHRASE.match(text, match.end()) else None


def _is_set_up(mention: Mention, body: Body) -> bool:
    clause = body.clause(mention)
    is_history = re.search(r"\b(?:since|as of|before|until|from|introduced in|prior to) (?:\S+ )?$", clause.before)
    return (
        not is_history
        and clause.owner != "others"
        and (clause.section in ("experiments", "other") or clause.owner == "own")
    )
