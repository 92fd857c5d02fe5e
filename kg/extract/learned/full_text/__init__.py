"""A whole paper's set-up and results.

1. Rules find the cards, and the network reads the `excerpts` that matter as it reads an abstract (`reading`).
2. Trees judge each name's role across all its mentions (`role_facts`, `roles`).
3. Trees tie each figure, the abstract's too, to the cards and workloads of the `set_up` (`results`, `tying`).
4. The abstract's figures get their named rivals from the body (`headline`).
"""

from kg.extract.document import Document, Mention
from kg.extract.learned.extractor import Learned
from kg.extract.learned.full_text.headline import with_named_rivals
from kg.extract.learned.full_text.reading import BodyReading
from kg.extract.learned.full_text.results import placed_results
from kg.extract.learned.full_text.role_facts import role_facts
from kg.extract.learned.full_text.roles import Role, judged_roles, role_links
from kg.extract.learned.full_text.set_up import Placed, SetUp
from kg.extract.learned.full_text.tying import subjects, tied_to_set_up
from kg.extract.learned.trees import judges
from kg.extract.rules.full_text import new_links, with_set_up
from kg.extract.rules.full_text.body import Body
from kg.extract.rules.full_text.table_figures import table_claims
from kg.extract.rules.full_text.tools import feature_links
from kg.model import Findings


class LearnedFullText(Learned):
    def extract(self, document: Document, earlier: Findings) -> Findings:
        if not document.paper.body:
            return Findings()
        reading = read_body(document, earlier)
        return findings(reading, judged_roles(role_facts(reading), judges(), reading), earlier)


def read_body(document: Document, earlier: Findings) -> BodyReading:
    return BodyReading(Body(document, earlier), earlier)


def set_up_of(reading: BodyReading, roles: list[Role]) -> SetUp:
    return SetUp(list(subjects(reading, roles)), placed_results(reading, roles), reading)


def findings(reading: BodyReading, roles: list[Role], earlier: Findings) -> Findings:
    body = reading.body
    links = new_links([*reading.found.links, *role_links(roles, reading, earlier), *feature_links(body)], earlier)
    mentions: dict[str, list[Mention]] = {}
    for name in (name for name in reading.names if name.term or any(role.name is name for role in roles)):
        mentions.setdefault(name.entity(body.document.vocabulary).id, []).extend(name.mentions)
    set_up = set_up_of(reading, roles)
    named = [each._replace(result=with_named_rivals(each, set_up)) for each in set_up.results]
    named += [
        Placed(claim, body.mention_at(claim.span), {})
        for claim in table_claims(body.document, [*earlier.links, *links])
    ]
    results = [tied_to_set_up(each, set_up) for each in named]
    return Findings.of(
        with_set_up(links, earlier, mentions, body), [each for each in results if each not in earlier.results]
    )
