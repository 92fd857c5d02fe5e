"""What a brief is on: its papers and figures, and what those papers have. No paper is unpacked here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from kg.answers import entities, filters, lookup, rivals
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.errors import NotFoundError, UsageError
from kg.model import HARDWARE, SOFTWARE, Relation
from kg.store.claims import POSSIBLY_ON
from kg.store.queries import briefs, claims, titles, uses
from kg.store.queries.briefs import SetUp
from kg.store.queries.claims import ClaimKey
from kg.vocabulary.resolver import Meaning
from kg.wording import counted, out_of

COUNTED: tuple[Relation, ...] = ("usesHardware", "usesFeature", "usesNumberFormat", "limitedBy")

_USE = ("uses it", "use it")
_VERBS = {
    "comparesWith": ("compares with it", "compare with it"),
    "limitedBy": ("is limited by it", "are limited by it"),
}


class Topic:
    """Several names mean any of them. `question` narrows the papers and the figures."""

    def __init__(self, library: OpenLibrary, names: Sequence[str], question: filters.Question) -> None:
        if not names:
            raise UsageError("Name what the brief is on, such as a card, a technique or a library.")
        self.library, self.question = library, question
        named = [_resolve(library, name) for name in names]
        self.meaning = named[0].meaning
        if len(named) > 1:
            ids = frozenset(entity for each in named for entity in each.meaning.ids)
            self.meaning = Meaning(" or ".join(each.meaning.label for each in named), "group", ids)
        self.is_hardware = self.meaning.has_any(HARDWARE)
        self.against = {key for each in named for key in each.claims}
        self._by_role = briefs.papers_by_role(library.database, self.meaning.ids, LIST_KEYS)
        self._unfiltered = {paper for paper, _ in self.against}.union(*self._by_role.values())
        self.papers = filters.find_papers(library, question.within(self._unfiltered)).papers or set()

    @cached_property
    def origin(self) -> str | None:
        """The paper that introduced it."""
        paper = lookup.origin(self.library, self.meaning) if self.meaning.kind in SOFTWARE else None
        return paper if paper in self.papers else None

    @cached_property
    def central(self) -> set[str]:
        """The papers that are about it, rather than just use it."""
        term = self.library.vocabulary.terms.get(self.meaning.entity_id or "")
        titled = titles.saying(self.library.database, term.spellings if term else [self.meaning.label])
        return {*titled, *filter(None, [self.origin])} & self.papers

    def figures(self) -> list[SetUp]:
        """Those against it. Also: for hardware, those on it; for anything else, those of the papers that use it."""
        library, using = self.library, self._using()
        in_papers = briefs.decided(library.database, self.papers & using.union(paper for paper, _ in self.against))
        found = [each for each in in_papers if each.paper in using or each.key in self.against]
        if self.is_hardware:
            measured = briefs.decided_on(library.database, self.meaning.ids)
            found += (each for each in measured if each.paper in self.papers and each.key not in self.against)
        if self.question.vs or self.question.needs_figure:
            passing = filters.find(library, self.question.within(each.paper for each in found)).figures
            keys = {each.key for each in passing}
            found = [each for each in found if each.key in keys]
        return found

    def _using(self) -> set[str]:
        """The papers whose every figure counts. Of what is mostly a rival, one that is not against it says nothing."""
        if self.is_hardware:
            return set()
        if len(self._by_role["comparesWith"]) > len(self._by_role["usesFramework"]):
            return set(filter(None, [self.origin]))
        return {paper for role, ids in self._by_role.items() if role != "comparesWith" for paper in ids}

    def most_relevant(self, figures: Sequence[SetUp]) -> set[ClaimKey]:
        """On hardware, any figure is as relevant as another."""
        if self.is_hardware:
            return set()
        return self.against | {each.key for each in figures if each.paper in self.central and each.has_rival}

    def counts(self) -> dict[str, Counter[str]]:
        """For each of `COUNTED`, how many of its papers have each entity."""
        return {
            relation: Counter({entity: count for entity, count in counts.items() if self._goes_with(relation, entity)})
            for relation, counts in uses.counts_by_role(self.library.database, COUNTED, self.papers).items()
        }

    def _goes_with(self, relation: str, entity: str) -> bool:
        if self.is_hardware and relation == "usesHardware":
            return entity in self.meaning.ids and len(self.meaning.ids) > 1
        if entity == self.meaning.entity_id or (self.is_hardware and self._is_another_vendors(entity)):
            return False
        return not (self.meaning.ids and entities.rules_out(self.library, self.meaning, entity))

    def _is_another_vendors(self, feature: str) -> bool:
        """TMA is not listed in a brief on AMD, although a paper on both vendors' cards uses it."""
        terms = self.library.vocabulary.terms
        makers = {terms[each].vendor for each in terms[feature].architectures} if feature in terms else set()
        return len(makers) == 1 and all(terms[each].vendor not in makers for each in self.meaning.ids if each in terms)

    @cached_property
    def years(self) -> str | None:
        years = briefs.year_range(self.library.database, self.papers)
        return "–".join(dict.fromkeys(map(str, filter(None, years)))) or None

    def notes(self) -> Iterator[str]:
        """How many papers it rests on, and then what to keep in mind."""
        roles: dict[tuple[str, str], set[str]] = defaultdict(set)
        for role in self._by_role.keys() - {"introduces"}:
            roles[_VERBS.get(role, _USE)] |= self._by_role[role] & self.papers
        parts = [counted(len(roles[verbs]), *verbs) for verbs in sorted(roles, reverse=True) if roles[verbs]]
        split = f": {', '.join(parts)}" if len(parts) > 1 else ""
        years = f" ({self.years})" if self.years else ""
        yield f"Found in {out_of(len(self.papers), self.library.size)}{years}{split}."
        if self.is_hardware:
            yield "Figures are on it or against it."
            possible = claims.naming(self.library.database, self.meaning.ids, POSSIBLY_ON)
            if count := sum(paper in self.papers for paper, _ in possible):
                yield f"Left out: {counted(count, 'figure')} of these papers for which no card was found."
        else:
            yield "Figures are against it, or from papers that use it: such a gain may have other causes."
        yield "All are the papers' own claims, read by a program."

    def why_empty(self) -> str:
        library, label = self.library, self.meaning.label
        if self._unfiltered:
            return f"{label} is in {counted(len(self._unfiltered), 'paper')}, and none passes the filters."
        if not self.meaning.ids:
            return f"No figure against {label} was found."
        if mentions := uses.papers_with(library.database, self.meaning.ids):
            return f"No paper was found to use {label}. `kg show` lists the {len(mentions):,} that mention it."
        return library.resolver.explain(self.meaning) or f"{label} was found in no paper."


def _resolve(library: OpenLibrary, name: str) -> rivals.Versus:
    """Any name, with the figures against it. As after `--vs`, it may also be a kind of rival or a rival's words."""
    if name.lower().removesuffix("s") in ("cpu", "gpu") or not library.resolver.meanings(name):
        with suppress(NotFoundError):  # Its advice would have only rivals' names.
            return rivals.resolve(library, name)
    meaning = library.resolver.resolve(name)
    can_be_rival = meaning.has_any((*HARDWARE, *SOFTWARE, "format"))
    return rivals.named(library, meaning) if can_be_rival else rivals.Versus(meaning, frozenset())
