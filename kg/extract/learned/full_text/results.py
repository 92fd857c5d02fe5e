"""The body's results as rows of the whole paper: with its names for things, and tied to its set-up."""

from collections.abc import Iterator, Sequence

from kg.extract.document import Mention, Passage
from kg.extract.learned.full_text.owners import with_sure_owner
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.learned.full_text.roles import Role
from kg.extract.learned.full_text.set_up import KINDS, Kind, Placed, SetUp, Subject
from kg.extract.learned.parts import Parts
from kg.extract.learned.ties import Part
from kg.extract.learned.trees import judges
from kg.extract.rules.full_text.counts import runs
from kg.model import Entity, Result
from kg.text import name_key

# The trees learn mostly from the body, and are too shy of the cards of an abstract's figures.
_FOR_A_HEADLINE = 0.5
# The network learned most from abstracts, so in a body it must be surer.
_SURE_OF_PART = 0.8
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
            against = [in_papers_terms(rival) for rival in parts.against if rival.chance >= _SURE_OF_PART]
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


def subjects(reading: BodyReading, roles: Sequence[Role]) -> Iterator[Subject]:
    body = reading.body
    cards = {link.entity.id: link for link in reading.found.links if link.relation == "usesHardware"}
    in_set_up = {link.span for link in reading.card_links}
    for key, link in cards.items():
        if mentions := [card for card in body.cards if card.entity.id == key and not body.clause(card).is_denied]:
            stated = next((mention for mention in mentions if mention.span in in_set_up), mentions[0])
            yield Subject("hardware", link.entity, mentions, stated)
    for name, role, _, quote in roles:
        if role == "workloads":
            entity = name.entity(body.document.vocabulary)
            yield Subject("workloads", entity, name.mentions, quote)
    counts: dict[int, list[Mention]] = {}
    for run in runs(body, cards):
        if len(run.shown_by) == 1:
            counts.setdefault(run.gpus, []).append(run.shown_by[0])
    for gpus, places in counts.items():
        yield Subject("gpus", gpus, sorted(places, key=lambda place: place.offsets), places[0])


def tied_to_set_up(placed: Placed, set_up: SetUp) -> Result:
    """Fills the parts that are blank."""
    result = placed.result
    for kind in KINDS:
        is_blank = not getattr(result, kind) or (kind == "hardware" and result.hardware[0].kind == "architecture")
        if is_blank and (chosen := _chosen(placed, kind, set_up)):
            values = [subject.value for subject in chosen]
            quotes = (set_up.quote(placed, each).quote(kind, _about(each.value)) for each in chosen)
            result = result.replace(**{kind: values[0] if kind == "gpus" else values}, quotes=(*result.quotes, *quotes))
    return result.replace(estimated=True) if result.whose == "own" and set_up.is_simulated(result) else result


def _chosen(placed: Placed, kind: Kind, set_up: SetUp) -> list[Subject]:
    facts = set_up.facts(placed, kind)
    # What the figure's own sentence says needs no more than the network's word.
    said = [each for each, near in facts.items() if near["in sentence"] and near["network"] >= _SURE_OF_PART]
    if kind == "gpus":  # A count from further away was right only six times in ten.
        return said if len(said) == 1 else []
    judge = judges()[f"tie {kind}"]
    threshold = judge.threshold if placed.place or kind != "hardware" else _FOR_A_HEADLINE
    chances = zip(facts, judge.chances(list(facts.values())), strict=True)
    return [
        each for each, chance in chances if (each in said or chance >= threshold) and not set_up.rules_out(placed, each)
    ]


def _about(value: Entity | int) -> str:
    return value.id if isinstance(value, Entity) else str(value)
