"""Which of the techniques and bottlenecks that the text names or hints at are the paper's own."""

from kg.extract.candidates.concepts import ConceptMention, concept_mentions
from kg.extract.document import Document
from kg.extract.learned.extractor import Learned
from kg.extract.learned.network import network
from kg.extract.learned.questions import Question, bucket, place, view
from kg.extract.rules.concepts import concept_links, graded, holds
from kg.extract.rules.stance import is_denied, is_others
from kg.model import Findings
from kg.vocabulary import Term, Vocabulary

_STRENGTH = {"alias": 0, "ambiguous": 0, "cue": 1, "hint": 2}


class LearnedTechniques(Learned):
    """Labels exist for the core techniques and the bottlenecks. A finer technique is linked if its core ones are."""

    def extract(self, document: Document, earlier: Findings) -> Findings:
        model, vocabulary = network(), document.vocabulary
        known = set(model.labels["concept"])
        asked = {key: pair for key, pair in questions(document).items() if key in known}
        answers = model.ask(document, "concept", [question for _, question in asked.values()])
        chances = {key: answer.chance(key) for key, answer in zip(asked, answers, strict=True)}
        accepted = {key for key in asked if chances[key] >= model.thresholds[vocabulary.terms[key].kind]}

        scored = []
        for mention in filter(holds, document.shared(_mentions)):
            judged = [key for key in _judged_as(mention.hit.term, vocabulary) if key in known]
            if not judged:
                scored.append((mention, graded(mention, document)))
            elif mention.hit.term.id not in judged and accepted.issuperset(judged):
                scored.append((mention, min(graded(mention, document), *(chances[key] for key in judged))))
        covered = {key for mention, _ in scored for key in vocabulary.ancestors(mention.hit.term.id)}
        for (key, (mentions, _)), answer in zip(asked.items(), answers, strict=True):
            named = [mention for mention in mentions if mention.hit.term.id == key and holds(mention)]
            if key in accepted and (named or key not in covered):
                best = _best_quote(mentions[answer.best_view(key)], named)
                hit = best.hit._replace(term=vocabulary.terms[key])
                scored.append((ConceptMention(best.passage, best.first, best.last, hit), chances[key]))
        return Findings(links=concept_links(scored))


def questions(document: Document) -> dict[str, tuple[list[ConceptMention], Question]]:
    """By the id of the core technique or bottleneck."""
    by_concept: dict[str, list[ConceptMention]] = {}
    for mention in document.shared(_mentions):
        for key in _judged_as(mention.hit.term, document.vocabulary):
            by_concept.setdefault(key, []).append(mention)
    strong = [key for key, mentions in by_concept.items() if any(map(holds, mentions))]
    asked: dict[str, tuple[list[ConceptMention], Question]] = {}
    for key, mentions in by_concept.items():
        places: dict[tuple[int, int, int], list[ConceptMention]] = {}
        for mention in sorted(mentions, key=lambda mention: _STRENGTH[mention.hit.strength]):
            places.setdefault((mention.passage.index, mention.first, mention.last), []).append(mention)
        sentences = len({mention.passage for mention in mentions})
        shared = [
            f"concept={key}",
            f"rule={key in strong} {bucket(sentences, 1, 2, 3, 5)}",
            f"rule={key in strong} {key}",
            f"cues={bucket(len({mention.hit.pattern for mention in mentions}), 1, 2, 3, 5)} {key in strong}",
            *(f"with={other}" for other in strong if other != key),
        ]
        views = [view(same[0], [*shared, *_facts(same, document)]) for same in places.values()]
        asked[key] = [same[0] for same in places.values()], views
    return asked


def _mentions(document: Document) -> list[ConceptMention]:
    mentions = concept_mentions(document, document.passages, ("technique", "bottleneck"))
    return [mention for mention in mentions if mention.hit.term.kind == "bottleneck" or not is_denied(mention)]


def _judged_as(term: Term, vocabulary: Vocabulary) -> list[str]:
    return [term.id] if term.kind == "bottleneck" else vocabulary.core(term.id)


def _facts(same_place: list[ConceptMention], document: Document) -> list[str]:
    mention = same_place[0]
    kind, strength = mention.hit.term.kind, mention.hit.strength
    return [
        f"place={place(mention.passage, document)} {kind}",
        f"strength={strength} {kind} {mention.passage.field}",
        f"stance={is_others(mention)} {is_denied(mention)} {kind}",
        f"term={mention.hit.term.id} {strength}",
        *(f"cue={other.hit.pattern[:40]} {other.hit.term.slug}" for other in same_place),
    ]


def _best_quote(favourite: ConceptMention, named: list[ConceptMention]) -> ConceptMention:
    """A reader is better served by a phrase that names the technique than by the hint that convinced the network."""
    if favourite in named or not named:
        return favourite
    return min(named, key=lambda m: (m.passage is not favourite.passage, _STRENGTH[m.hit.strength], -m.passage.index))
