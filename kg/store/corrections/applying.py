"""What corrections do to the findings of one paper. What they make or change has the extractor `user`."""

import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from kg.extract import Document
from kg.model import (
    RELATION_KINDS,
    USER,
    USES_HARDWARE,
    Entity,
    EntityChange,
    Findings,
    Link,
    Paper,
    Relation,
    Result,
    ResultField,
    Span,
)
from kg.store.corrections import claims, link_parts
from kg.store.corrections.kinds import (
    AddLink,
    Correction,
    CorrectionError,
    FixClaim,
    MergeNames,
    PaperCorrection,
    RejectClaim,
    RejectLink,
)
from kg.store.corrections.merged_names import MergedNames
from kg.store.corrections.quotes import find_name, opening, overlaps
from kg.store.corrections.restating import Restatement
from kg.text import name_key, plain
from kg.vocabulary import Vocabulary


@dataclass(frozen=True)
class Corrected:
    findings: Findings
    faults: dict[int, str]
    """Why a correction did nothing, by its line."""
    unquoted: Collection[int] = ()
    """The lines that linked something on the user's word alone."""


class Corrector:
    """A file's corrections, by line, ready to apply."""

    def __init__(self, corrections: Mapping[int, Correction], vocabulary: Vocabulary) -> None:
        self.corrections = corrections
        self.names = MergedNames(vocabulary)
        self.merged: dict[int, list[str]] = {}
        """The ids that each merge of names replaces."""
        self.faults: dict[int, str] = {}
        for line, correction in corrections.items():
            if isinstance(correction, MergeNames):
                try:
                    self.merged[line] = self.names.merge(correction)
                except CorrectionError as error:
                    self.faults[line] = str(error)

    def apply(self, paper: Paper, findings: Findings, lines: Iterable[int], exempt: Collection[int] = ()) -> Corrected:
        """The findings after all merges of names, and then after the corrections on these lines, in order.

        The lines in `exempt` may link a term that the text does not name.
        """
        lines = sorted(lines)
        if not (lines or self.merged):
            return Corrected(findings, {})
        draft = _Draft(paper, findings, self.names)
        faults, unquoted = {}, []
        for line in lines:
            draft.needs_quote, draft.lacks_quote = line not in exempt, False
            before = (list(draft.links), list(draft.results))
            try:
                draft.apply(self.corrections[line])
            except CorrectionError as error:
                draft.links, draft.results = before
                faults[line] = str(error)
            if draft.lacks_quote and line not in faults:
                unquoted.append(line)
        return Corrected(Findings.of(draft.links, draft.results), faults, unquoted)

    def in_full(self, paper: Paper, findings: Findings, correction: PaperCorrection) -> PaperCorrection:
        """A new correction as it should be written down: a link with its thing's own name and the quote found."""
        if isinstance(correction, FixClaim | RejectClaim):
            return claims.pinned(paper, findings.results, correction)
        if not isinstance(correction, AddLink):
            return correction
        draft = _Draft(paper, findings, self.names)
        link = draft.link(correction.relation, correction.thing, correction.quote)
        return correction.model_copy(update={"thing": link.entity.name, "quote": plain(link.span.text)})


class _Draft:
    def __init__(self, paper: Paper, findings: Findings, names: MergedNames) -> None:
        self.paper = paper
        self.names = names
        self.needs_quote, self.lacks_quote = True, False
        self.document = Document(paper, names.vocabulary)
        self.links = [self._renamed_link(link) for link in findings.links]
        self.results = [_changed(result, lambda _, entity: names.follow(entity)) for result in findings.results]

    def _renamed_link(self, link: Link) -> Link:
        entity = self.names.follow(link.entity)
        return link if entity is link.entity else link.model_copy(update={"entity": entity, "extractor": USER})

    def apply(self, correction: Correction) -> None:
        match correction:
            case AddLink():
                link = self.link(correction.relation, correction.thing, correction.quote)
                self.links[-1] = link_parts.corrected(link, correction, self.document)
            case RejectLink():
                self._reject(correction)
            case RejectClaim():
                if not (claim := claims.matching(self.paper, self.results, correction)):
                    raise CorrectionError(claims.missing(self.results, correction.figure))
                self.results.remove(claim)
            case FixClaim():
                self._fix_claim(correction)

    def link(self, relation: Relation, thing: str, quote: str | None, *, about: Span | None = None) -> Link:
        """Where no quote is needed, a term that the text does not name quotes what the user's word is `about`."""
        entity = self.names.linkable(thing, RELATION_KINDS[relation])
        same = [link for link in self.links if link.entity.id == entity.id]
        if entity.kind == "name" and not same and self.names.is_hardware(thing):
            raise CorrectionError(
                f"{thing} is hardware. Link it with usesHardware, usesArchitecture or mentionsHardware."
            )
        same.sort(key=lambda link: (link.relation != relation, -link.confidence))
        places = claims.quoted(self.paper, quote) if quote else [link.span for link in same]
        span = places[0] if places else find_name(self.document, entity, thing)
        if span is None:
            if self.needs_quote or not entity.catalogued:
                command = f"kg fix link PAPER {relation} {shlex.quote(thing)} --quote WORDS"
                raise CorrectionError(
                    f"The paper does not name {entity.name}, and every link is a quote. If it is spelled right, "
                    f"{'first link it to' if about else 'give'} the words that show it: `{command}`."
                )
            span, self.lacks_quote = about or opening(self.document), True
        if not entity.catalogued:  # The paper's spelling beats the typed one.
            spelled = plain(span.text)
            entity = same[0].entity if same else entity
            entity = entity.model_copy(update={"name": spelled}) if name_key(spelled) == name_key(thing) else entity
        link = self.document.link(relation, thing, span.field, span.start, span.end)
        link = link.model_copy(update={"entity": entity, "extractor": USER})
        link = link_parts.inherited(link, [old for old in same if old.relation == relation])
        # A card is used or only mentioned, never both.
        gone = {relation, *(USES_HARDWARE if relation == "mentionsHardware" else ["mentionsHardware"])}
        self.links = [old for old in self.links if not (old in same and old.relation in gone)]
        self.links.append(link)
        if relation == "mentionsHardware":
            self._unbind({entity.id}, USES_HARDWARE)
        return link

    def _reject(self, correction: RejectLink) -> None:
        thing, relation = correction.thing, correction.relation
        wrong = [
            link
            for link in self.links
            if relation in (None, link.relation)
            and (self.names.means(thing, link.entity) or name_key(plain(link.span.text)) == name_key(thing))
        ]
        if correction.quote:
            places = claims.quoted(self.paper, correction.quote)
            wrong = [link for link in wrong if any(overlaps(p, link.span.field, *link.sentence) for p in places)]
        bound = (entity for result in self.results for _, entity in result.entities())
        ids = {link.entity.id for link in wrong} | {entity.id for entity in bound if self.names.means(thing, entity)}
        before = (self.links, self.results)
        self.links = [link for link in self.links if link not in wrong]
        self._unbind(ids, [relation] if relation else list(RELATION_KINDS))
        if (self.links, self.results) == before:
            others = claims.first_few(link.entity.name for link in self.links) or "nothing"
            raise CorrectionError(f"The paper has no such link to {thing}. It links to {others}.")

    def _unbind(self, ids: set[str], relations: Sequence[Relation]) -> None:
        """Take entities out of the figures, once the links that put them there are gone."""

        def kept(field: ResultField, entity: Entity) -> Entity | None:
            if entity.id not in ids or set(field.relations).isdisjoint(relations):
                return entity
            is_linked = any(link.entity.id == entity.id and link.relation in field.relations for link in self.links)
            return entity if is_linked else None

        self.results = [_changed(result, kept) for result in self.results]

    def _fix_claim(self, correction: FixClaim) -> None:
        result = claims.matching(self.paper, self.results, correction)
        if result is None:
            self.results.append(result := claims.overlooked(self.document, self.results, correction))
        place, link = self.results.index(result), partial(self._link_for, figure=result.span)
        self.results[place] = Restatement(result, self.document, self.names, link, self._is_card).apply(correction)

    def _is_card(self, name: str) -> bool:
        kinds = {link.entity.kind for link in self.links if self.names.means(name, link.entity)}
        return bool(kinds & {"hardware", "architecture"}) if kinds else self.names.is_hardware(name)

    def _link_for(self, name: str, field: ResultField, figure: Span) -> Link:
        """The paper's link to what is to go in a field of a figure. It is made if there is none yet."""
        entity = self.names.linkable(name, field.kinds)
        relation = next(each for each in field.relations if entity.kind in RELATION_KINDS[each])
        linked = (link for link in self.links if link.relation == relation and link.entity.id == entity.id)
        return next(linked, None) or self.link(relation, name, None, about=figure)


def _changed(result: Result, change: EntityChange) -> Result:
    changed = result.with_entities(change)
    return result if changed is result else changed.model_copy(update={"extractor": USER})
