"""The body's results as rows of the whole paper: with its names for things, and only as sure as a body allows."""

from collections.abc import Sequence

from kg.extract.document import Mention, Passage
from kg.extract.learned.full_text.owners import with_sure_owner
from kg.extract.learned.full_text.reading import SURE_OF_PART, BodyReading
from kg.extract.learned.full_text.roles import Role
from kg.extract.learned.full_text.set_up import Placed
from kg.extract.learned.parts import Parts
from kg.extract.learned.ties import Part
from kg.text import name_key

_SURE_OF_SCOPE = 0.7
_TIE_LABELS = ("hardware", "workload", "gpus")


def placed_results(reading: BodyReading, roles: Sequence[Role]) -> list[Placed]:
    """The abstract's, and then the body's."""
    placed = [Placed(result, None, {}) for result in reading.found.results]
    baselines = {role.name for role in roles if role.role == "baselines"}
    known = {entity.id for entity in reading.found.entities("comparesWith")}
    own = [name_key(name) for name in reading.body.own_names]

    def in_papers_terms(rival: Part) -> Part:
        """A name that is none of the paper's baselines stays mere words. Its own variant is no rival by name."""
        if rival.kind != "named":
            return rival
        if rival.mention.before(1) in ("without ", "no ") or _is_another_build(rival.mention):
            return _with_its_qualifier(rival)
        if name := reading.name_at(rival.mention):
            entity = name.entity(reading.body.document.vocabulary)
            if name in baselines or entity.id in known:
                return rival._replace(entity=entity)
        is_own = any(each and each in name_key(rival.mention.text) for each in own)
        return rival._replace(entity=None, kind="plain" if is_own else "named")

    # Where the paper's own work has no name, any software in a sentence may be the one that wins.
    rivals = (
        baselines if own else baselines | {name for name in reading.names if name.term and name.term.kind == "software"}
    )
    rivals_in: dict[Passage, list[Mention]] = {}
    for mention in (mention for name in rivals for mention in name.mentions):
        rivals_in.setdefault(mention.passage, []).append(mention.outer)
    for paragraph, rows in reading.rows.items():
        passages = {passage.starts[0]: reading.body.whole.passages[passage.index] for passage in paragraph.passages}
        for row in rows:
            parts, figure = row.parts, row.figure
            tied = {part.mention.offsets: part.chance for label in _TIE_LABELS for part in parts.weighed[label]}
            # The trees choose the other parts, knowing what the network would have chosen.
            against = [in_papers_terms(rival) for rival in parts.against if rival.chance >= SURE_OF_PART]
            own_parts = Parts(against=against, measure=parts.measure)
            place = Mention(passages[figure.passage.starts[0]], figure.first, figure.last)
            result = with_sure_owner(row._replace(parts=own_parts), place, rivals_in.get(place.passage, []))
            if result.scope and row.answer.chance(result.scope) < _SURE_OF_SCOPE:
                result = result.replace(scope=None)
            placed.append(Placed(result, place, tied))
    return placed


def _is_another_build(name: Mention) -> bool:
    """ "FlashAttention in Triton" is not FlashAttention."""
    hosts = (hit for hit in name.passage.hits if hit.first == name.last + 1 and hit.term.kind == "software")
    return name.after(1) == "in " and any(hosts)


def _with_its_qualifier(rival: Part) -> Part:
    name = rival.mention
    if name.before(1) in ("without ", "no "):
        return Part(Mention(name.passage, name.first - 1, name.last), rival.chance, None, "plain")
    return Part(Mention(name.passage, name.first, name.last + 2), rival.chance)
