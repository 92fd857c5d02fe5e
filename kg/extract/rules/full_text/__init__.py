"""Hardware, software, features and number formats from a paper's body, told apart from what it merely discusses.

`outline` finds the section of each sentence and `clauses` whose work it tells of; the other modules judge by those.
"""

from collections.abc import Iterable

from kg.extract.document import Document, Mention
from kg.extract.rules.full_text.body import Body
from kg.extract.rules.full_text.cards import hardware_links
from kg.extract.rules.full_text.counts import with_counts
from kg.extract.rules.full_text.table_figures import table_claims
from kg.extract.rules.full_text.tools import feature_links, software_links
from kg.extract.rules.full_text.versions import with_version
from kg.extract.version import BuiltIn
from kg.model import Findings, Link


class FullTextRules(BuiltIn):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        if not document.paper.body:
            return Findings()
        body = Body(document, earlier)
        links = new_links([*hardware_links(body), *software_links(body), *feature_links(body)], earlier)
        mentions: dict[str, list[Mention]] = {}
        for passage in document.body:
            for hit in passage.hits:
                mentions.setdefault(hit.term.id, []).append(Mention(passage, hit.first, hit.last))
        claims = table_claims(document, [*earlier.links, *links])
        return Findings.of(with_set_up(links, earlier, mentions, body), claims)


def new_links(links: Iterable[Link], earlier: Findings) -> list[Link]:
    """Those that say more than the abstract does."""
    known = {(link.relation, link.entity.id) for link in earlier.links}
    linked = {link.entity.id for link in earlier.links}
    own = {entity.id for entity in earlier.entities("introduces")}
    return [
        link
        for link in links
        if (link.relation, link.entity.id) not in known
        and link.entity.id not in (linked if link.relation == "mentionsHardware" else own)
    ]


def with_set_up(
    links: list[Link], earlier: Findings, mentions: dict[str, list[Mention]], body: Body
) -> tuple[Link, ...]:
    """The links with counts and versions. An earlier link that gains one is among them, and so replaces itself."""
    every = [*earlier.links, *links]
    frameworks = (link for link in every if link.relation == "usesFramework")
    versioned = (with_version(link, mentions.get(link.entity.id, ()), body) for link in frameworks)
    detailed = [*with_counts(every, body), *(link for link in versioned if link.version)]
    return tuple({(link.relation, link.entity.id): link for link in (*links, *detailed)}.values())
