"""`kg review`: what needs a human eye, each item with the command or vocabulary line that settles it."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kg.answers import rows
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import RELATIONS
from kg.answers.review import duplicate_names
from kg.answers.review.items import (
    DuplicateNames,
    Duplicates,
    Item,
    LapsedCorrection,
    ReviewAnswer,
    UnboundFigure,
    UnknownName,
    UnsureLink,
)
from kg.answers.review.unknown_names import Usage, unknown, vocabulary_line
from kg.model import USER, Claim, LibraryPaper
from kg.store import duplicates
from kg.store.queries import claims, papers, uses
from kg.text import plain
from kg.wording import counted

_FREQUENT = 2
"""An unknown name is listed once this many papers use it."""

_Listed = tuple[Sequence[Item], int]
"""The first items of a list, and how many it has in all."""


@dataclass(frozen=True)
class Review:
    library: OpenLibrary
    options: tuple[str, ...]
    """What every printed command needs, such as --library."""
    below: float
    """Links below this confidence are unsure."""
    limit: int | None

    def answer(self) -> ReviewAnswer:
        names = unknown(self.library, "name")
        frequent = {key: usage for key, usage in names.items() if len(usage.papers) >= _FREQUENT}
        lists = {
            "lapsed_corrections": self._lapsed_corrections(),
            "cards": self._to_catalogue(unknown(self.library, "hardware")),
            "names": self._to_catalogue(frequent),
            "duplicate_papers": self._duplicate_papers(),
            "duplicate_names": self._duplicate_names(names),
            "unsure_links": self._unsure_links(),
            "unbound_figures": self._unbound_figures(),
        }
        items = {name: first for name, (first, _) in lists.items()}
        totals = {name: total for name, (_, total) in lists.items()}
        count = sum(totals.values())
        note = f"{counted(count, 'item') if count else 'Nothing'} to review in {counted(self.library.size, 'paper')}."
        return ReviewAnswer.model_validate({**items, "totals": totals, "notes": [note]})

    def _lapsed_corrections(self) -> _Listed:
        # From the bottom up, since undoing a line renumbers those below it.
        lapsed = [
            LapsedCorrection(item=each.text, why=each.fault, undo=self._command("undo", str(each.line)))
            for each in reversed(self.library.corrections.lines(self.library.database))
            if each.fault
        ]
        return lapsed[: self.limit], len(lapsed)

    def _to_catalogue(self, usages: dict[str, Usage]) -> _Listed:
        library, listed = self.library, []
        # A version such as Llama-2-7B comes last, since its family finds it already.
        in_order = sorted(usages, key=lambda key: (key in library.names.families, -len(usages[key].papers), key))
        for entity_id in in_order[: self.limit]:
            usage, name = usages[entity_id], library.label(entity_id)
            paper = library.paper(min(usage.papers))
            link = rows.best_evidence(link for link in paper.findings.links if link.entity.id == entity_id)
            evidence = link or next(
                result for result in paper.findings.results if entity_id in (each.id for _, each in result.entities())
            )
            # A bare number would be found everywhere, so "GeForce 660" keeps its brand.
            spelling = plain(link.span.text) if link and name.isdigit() else name
            listed.append(
                UnknownName(
                    item=name,
                    why=f"in {counted(len(usage.papers), 'paper')}, such as {paper.id}",
                    **rows.paper_fields(paper),
                    **rows.quote_fields(paper, evidence),
                    **dict(vocabulary_line(library, entity_id, spelling, usage)),
                    reject=self._command("reject", paper.id, name) if len(usage.papers) == 1 else None,
                )
            )
        return listed, len(usages)

    def _duplicate_papers(self) -> _Listed:
        database = self.library.database
        pairs = duplicates.likely_pairs(database, self.library.corrections.distinct_papers(database))
        listed = [
            Duplicates(
                item=" | ".join(dict.fromkeys(papers.labels(database, [first, second]))),
                why=why,
                merge=self._command("merge", first, second),
                distinct=self._command("distinct", first, second),
            )
            for first, second, why in pairs[: self.limit]
        ]
        return listed, len(pairs)

    def _duplicate_names(self, usages: dict[str, Usage]) -> _Listed:
        pairs = duplicate_names.likely_pairs(self.library, {key: len(usage.papers) for key, usage in usages.items()})
        listed = []
        for pair in pairs[: self.limit]:
            name, meant = self.library.label(pair.unknown), self.library.label(pair.meant)
            listed.append(
                DuplicateNames(
                    item=f"{name} | {meant}",
                    why=pair.why,
                    merge=self._command("merge", name, meant),
                    distinct=self._command("distinct", name, meant),
                    **dict(vocabulary_line(self.library, pair.unknown, name, usages[pair.unknown])),
                )
            )
        return listed, len(pairs)

    def _unsure_links(self) -> _Listed:
        """Cards and baselines come first, since they end up on slides."""
        unsure = uses.unsure(self.library.database, self.below, RELATIONS, first=("usesHardware", "comparesWith"))
        listed = []
        for use in unsure[: self.limit]:
            paper = self.library.paper(use.paper)
            links = [link for link in paper.findings.links if link.relation == use.role]
            links = [link for link in links if paper.public_id(link.entity) == use.entity]
            link = max(links, key=lambda link: link.confidence)
            listed.append(
                UnsureLink(
                    item=f"{link.relation} {link.entity.name}",
                    why=f"confidence {link.confidence:.2f}, in {paper.id}",
                    **rows.paper_fields(paper),
                    **rows.quote_fields(paper, link),
                    keep=self._command("link", paper.id, link.relation, link.entity.name),
                    reject=self._command("reject", paper.id, link.entity.name, relation=link.relation),
                )
            )
        return listed, len(unsure)

    def _unbound_figures(self) -> _Listed:
        """Figures without a rival, in papers that compare with just one baseline and tie no figure to it."""
        baselines = self._sole_baselines()
        numbers = defaultdict(list)
        for stored in claims.in_papers(self.library.database, baselines):
            if not stored.rivals and stored.extractor != USER:
                numbers[stored.paper].append(stored.number)
        listed = []
        for paper in self.library.newest_papers(numbers, self.limit):
            name = self.library.label(baselines[paper.id])
            for claim in (paper.findings.claims[number] for number in numbers[paper.id]):
                listed.append(
                    UnboundFigure(
                        item=f"{claim.figure} in {paper.id}",
                        why=f"the paper compares with {name}",
                        **rows.paper_fields(paper),
                        **rows.quote_fields(paper, claim),
                        bind=self._binding(paper, claim, name),
                        keep=self._binding(paper, claim, "none"),
                    )
                )
        return listed[: self.limit], sum(map(len, numbers.values()))

    def _sole_baselines(self) -> dict[str, str]:
        database = self.library.database
        compared = uses.in_roles(database, ("comparesWith", "baseline"))
        counts = Counter(use.paper for use in compared)
        sole = {use.paper: use.entity for use in compared if counts[use.paper] == 1}
        for paper in self.library.papers(papers.with_full_text(database, sole)):
            # A full text compares with many things, so one found there says little about the abstract's figures.
            if all(link.span.field == "body" for link in paper.findings.links if link.relation == "comparesWith"):
                del sole[paper.id]
        return sole

    def _binding(self, paper: LibraryPaper, claim: Claim, rival: str) -> str:
        from kg.store.corrections.claims import telling_quote  # Slow to load, and every answer's layout imports this.

        figure = f"{claim.value:.12g}{claim.unit}"
        return self._command("claim", paper.id, figure, vs=rival, quote=telling_quote(paper.paper, claim))

    def _command(self, verb: str, *arguments: str, **named: str | None) -> str:
        options = [word for name, value in named.items() if value for word in (f"--{name}", value)]
        options += self.options
        if any(argument.startswith("-") for argument in arguments):
            return shlex.join(["kg", "fix", verb, *options, "--", *arguments])
        return shlex.join(["kg", "fix", verb, *arguments, *options])
