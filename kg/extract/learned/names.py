"""The roles of names that no vocabulary holds, and of known names that are a tool here and a rival there."""

from collections import Counter

from kg.extract.candidates.names import Name, NameMention, names
from kg.extract.candidates.topic import is_about_computing
from kg.extract.candidates.words import common_words, generic_names
from kg.extract.document import Document
from kg.extract.learned.extractor import Learned
from kg.extract.learned.network import Answer, network
from kg.extract.learned.questions import Question, bucket, generalised, place, place_facts, shape, view
from kg.extract.rules.names import follows_comparison, is_owner, is_rival, listed, roles
from kg.extract.rules.stance import is_denied, is_others
from kg.model import Findings, Link, Relation

RELATIONS: dict[str, Relation] = {
    "systems": "introduces",
    "frameworks": "usesFramework",
    "baselines": "comparesWith",
    "workloads": "evaluatedOn",
}


class LearnedNames(Learned):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        proposals = [
            (answer.chance(role), name, role, name.mentions[answer.best_view(role)])
            for name, answer in document.shared(judged_names).items()
            for role in RELATIONS
            if answer.chance(role) >= network().thresholds[role]
            if role != "frameworks" or not all(map(is_denied, name.mentions))
            if role != "baselines" or not all(map(is_owner, name.mentions))
            # The network has seen little but computing, so in any other text the rule must agree.
            if document.shared(is_about_computing) or (name, RELATIONS[role]) in document.shared(roles).values()
        ]
        taken: dict[tuple[int, int], Name] = {}
        roles_of: dict[str, set[str]] = {}
        links: list[Link] = []
        # Overlapping candidates are rival readings of one name: the likeliest gets the words.
        for chance, name, role, best in sorted(proposals, key=lambda proposal: -proposal[0]):
            free = [mention for mention in name.mentions if all(taken.get(at, name) is name for at in mention.places)]
            entity = name.entity(document.vocabulary)
            held = roles_of.setdefault(entity.id, set())
            # A paper's own system is not also its tool or rival.
            if best in free and role not in held and not (held and "systems" in held | {role}):
                held.add(role)
                taken.update(
                    (at, name) for mention in free if mention.whole or mention is best for at in mention.places
                )
                links.append(best.link(RELATIONS[role], entity, chance))
        return Findings(links=tuple(sorted(links, key=lambda link: (link.span.field != "title", link.span.start))))


def judged_names(document: Document) -> dict[Name, Answer]:
    asked = questions(document)
    return dict(zip(asked, network().ask(document, "name", list(asked.values())), strict=True))


def questions(document: Document) -> dict[Name, Question]:
    candidates = document.shared(names)
    verdicts = document.shared(roles)
    by_rule: dict[Name, set[str]] = {}
    for name, relation in verdicts.values():
        by_rule.setdefault(name, set()).add(relation)
    own = [name.text.lower() for name, relations in by_rule.items() if "introduces" in relations][:3]
    own += [name.lower() for name in document.own_names]
    mates = _list_mates(candidates)
    spans = Counter(
        (m.passage, at) for name in candidates if name.term for m in name.mentions for at in range(m.first, m.last)
    )
    asked: dict[Name, Question] = {}
    # A quarter of all mentions are words such as "GPU" and "LLMs". They are not worth a question.
    for name in (n for n in candidates if n.term or n in by_rule or n.text.lower() not in generic_names()):
        shared = _name_facts(name, own, document) + [f"ruled={relation}" for relation in sorted(by_rule.get(name, ()))]
        views = []
        for mention in name.mentions:
            known = sum(spans[mention.passage, at] > bool(name.term) for at in range(mention.first, mention.last))
            facts = [
                *shared,
                *_mention_facts(mention, document),
                *mates.get(mention, ()),
                f"rule={verdicts[mention][1] if mention in verdicts else None}",
                f"overlap={bool(known)} {known == mention.last - mention.first} {bool(name.term)} {mention.whole}",
            ]
            views.append(view(mention, facts, mention.outer))
        asked[name] = views
    return asked


def _name_facts(name: Name, own: list[str], document: Document) -> list[str]:
    text, term, lower = name.text, name.term, name.text.lower()
    words = lower.replace("-", " ").split()
    whole = sum(mention.whole for mention in name.mentions)
    first = name.mentions[0]
    related = {"same" if lower == other else "variant" if lower in other or other in lower else "" for other in own}
    facts = [
        f"name={name.key}",
        f"shape={shape(text)}",
        f"known={term and term.kind} {term and term.category}",
        f"head={words[-1]}",
        f"opening={words[0]}",
        f"prefix={lower[:3]}",
        f"suffix={lower[-3:]}",
        f"length={bucket(len(text), 1, 2, 3, 4, 6, 10, 20)} {bucket(len(text.split()), 1, 2, 3)}",
        f"common={sum(word in common_words() for word in words) * 2 // len(words)} {bucket(len(words), 1, 2)}",
        f"generic={sum(word in generic_names() for word in words) * 2 // len(words)} {bucket(len(words), 1)}",
        f"mentions={bucket(len(name.mentions), 1, 2, 3, 5)} {bucket(whole, 0, 1, 2)}",
        f"first=place={place(first.passage, document)} {bool(own)}",
        f"own={max(related, default=None)}",
        f"family={not term and _family_kind(name, document)}",
    ]
    if long := name.long_form:
        facts += [
            f"stands for={long.passage.word(long.last - 1)}",
            f"defined={long.text[0].isupper()} {long.text.islower()}",
        ]
    return facts


def _family_kind(name: Name, document: Document) -> str | None:
    mention = name.mentions[0]
    hits = (hit for hit in mention.passage.hits if mention.first <= hit.first < mention.last and hit.strength != "hint")
    return next((f"{hit.term.kind} {hit.term.category} {hit.first == mention.first}" for hit in hits), None)


def _mention_facts(mention: NameMention, document: Document) -> list[str]:
    passage, outer = mention.passage, mention.outer
    return [
        *place_facts(outer, document),
        f"part={mention.first == mention.run[0]} {bucket(mention.last - mention.run[1], -1, 0)}"
        f" {passage.glued(mention.first)} {passage.glued(mention.last)}",
        f"compared={is_rival(outer)}",
        f"stance={is_others(outer)} {is_denied(outer)}",
        *{f"near={generalised(passage, at)}": None for at in range(max(0, outer.first - 6), outer.first)},
    ]


def _list_mates(candidates: list[Name]) -> dict[NameMention, list[str]]:
    """Names in one list play one role, so each is told what is known of the others and how the list begins and ends."""
    pairs = [(mention, name) for name in candidates for mention in name.mentions if mention.whole]
    lists: list[list[tuple[NameMention, Name]]] = []
    for pair in sorted(pairs, key=lambda pair: (pair[0].passage.index, pair[0].first)):
        if lists and listed(lists[-1][-1][0].outer, pair[0].outer):
            lists[-1].append(pair)
        else:
            lists.append([pair])
    facts = {}
    for members in (members for members in lists if len(members) > 1):
        first, last = members[0][0].outer, members[-1][0].outer
        shared = [
            f"list opens={first.before(1)}",
            f"list opens={first.before(2)}",
            f"list ends={last.after(1)}",
            f"list compared={follows_comparison(first)}",
            *sorted({f"list has={name.term.kind} {name.term.category}" for _, name in members if name.term}),
        ]
        facts.update({mention: shared for mention, _ in members})
    return facts
