"""What the network makes of a body, excerpt by excerpt, gathered by place in the whole."""

from functools import cached_property
from typing import NamedTuple

from kg.extract.candidates.names import Name, names
from kg.extract.document import Mention
from kg.extract.learned.extractor import read_together
from kg.extract.learned.full_text.excerpts import excerpts
from kg.extract.learned.full_text.owners import is_measured
from kg.extract.learned.names import RELATIONS, judged_names
from kg.extract.learned.results import Row, rows
from kg.extract.rules.full_text import new_links
from kg.extract.rules.full_text.body import Body
from kg.extract.rules.full_text.cards import hardware_links
from kg.extract.rules.full_text.outline import Paragraph
from kg.model import Findings

# The network learned most from abstracts, so in a body it must be surer.
_SURE_OF_RESULT = 0.75
SURE_OF_PART = 0.8


class Opinion(NamedTuple):
    """Of one name in one excerpt, with the mention that shows it best."""

    chance: float
    mention: Mention


class BodyReading:
    def __init__(self, body: Body, earlier: Findings) -> None:
        self.body = body
        self._excerpts = excerpts(body.document, body.own_names)
        read_together(self._excerpts)
        self.card_links = hardware_links(body)
        self.found = earlier.model_copy(update={"links": (*earlier.links, *new_links(self.card_links, earlier))})
        """What the abstract gave, and the body's cards."""
        self.names = body.whole.shared(names)
        self._mentions = {mention.offsets: (name, mention) for name in self.names for mention in name.mentions}

    def name_at(self, mention: Mention) -> Name | None:
        """An excerpt may know a thing only by a short form, which the whole paper explains."""
        return self._mentions[mention.offsets][0] if mention.offsets in self._mentions else None

    @cached_property
    def rows(self) -> dict[Paragraph, list[Row]]:
        """The results in running prose."""
        found: dict[Paragraph, list[Row]] = {}
        for excerpt, paragraph in self._excerpts.items():
            if paragraph.form == "paragraph" and paragraph.section != "related":
                likely = (
                    row
                    for row in rows(excerpt, self.found)
                    if row.chance >= _SURE_OF_RESULT and is_measured(row.figure)
                )
                found.setdefault(paragraph, []).extend(likely)
        return found

    @cached_property
    def opinions(self) -> dict[Name, dict[str, list[Opinion]]]:
        """For each name and role, the surest first."""
        found: dict[Name, dict[str, list[Opinion]]] = {}
        for excerpt in self._excerpts:
            for local, answer in excerpt.shared(judged_names).items():
                for role in RELATIONS:
                    if in_whole := self._mentions.get(local.mentions[answer.best_view(role)].offsets):
                        name, mention = in_whole
                        found.setdefault(name, {}).setdefault(role, []).append(Opinion(answer.chance(role), mention))
        for roles in found.values():
            for opinions in roles.values():
                opinions.sort(key=lambda opinion: -opinion.chance)
        return found
