"""What a paper says that it uses or compares with: one row for each entity, with its best evidence."""

from collections import defaultdict
from collections.abc import Iterable

from kg.answers import rows
from kg.answers.open_library import OpenLibrary
from kg.answers.rows import OtherSentence, PaperRow, Quoted
from kg.model import LibraryPaper, Link, Relation
from kg.wording import shortened

_MOST_NAME_WORDS = 2
_MOST_SYSTEMS = 2
_LONGEST_NAME = 36


class _Said(PaperRow):
    relation: Relation
    entity: str
    """Its id."""
    name: str
    gpus: int | None
    version: str | None


class Statement(Quoted, _Said):
    """A paper's link to an entity."""

    other_sentences: list[OtherSentence]
    """Where the count or the version stands, if not in `sentence`."""

    @property
    def text(self) -> str:
        return with_details(self.name, self.gpus, self.version)


def with_details(name: str, gpus: int | None, version: str | None) -> str:
    """Such as "8× H100" or "CUDA 12.4"."""
    count = f"{gpus:,}× " if gpus else ""
    return f"{count}{name} {version}" if version and not name.endswith(version) else count + name


def statements(library: OpenLibrary, paper: LibraryPaper, links: Iterable[Link]) -> list[Statement]:
    return [_statement(library, paper, link) for link in leading_links(links)]


def leading_links(links: Iterable[Link]) -> list[Link]:
    """One for each relation and entity among these links of a paper, in the order of the text."""
    grouped: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in sorted(links, key=rows.text_order):
        grouped[link.relation, link.entity.id].append(link)
    return list(map(_fullest, grouped.values()))


def of_relations(library: OpenLibrary, paper: LibraryPaper, *relations: Relation) -> list[Statement]:
    return statements(library, paper, (link for link in paper.findings.links if link.relation in relations))


def _fullest(links: list[Link]) -> Link:
    """The one with the most cards or with a version, else the surest."""
    most = max((link.gpus or 0, bool(link.version)) for link in links)
    return rows.best_evidence(link for link in links if (link.gpus or 0, bool(link.version)) == most) or links[0]


def _statement(library: OpenLibrary, paper: LibraryPaper, link: Link) -> Statement:
    entity_id = paper.public_id(link.entity)
    return Statement(
        **rows.paper_fields(paper),
        **rows.quote_fields(paper, link),
        relation=link.relation,
        entity=entity_id,
        name=link.entity.name if link.relation == "introduces" else library.resolver.short_label(entity_id),
        gpus=link.gpus,
        version=link.version,
        other_sentences=rows.other_sentences(paper, link),
    )


def system_name(paper: LibraryPaper) -> str | None:
    """The name that leads its title, else those of the few systems that it introduces."""
    lead, colon, _ = paper.label.partition(":")
    if paper.paper.title and colon and 0 < len(lead.split()) <= _MOST_NAME_WORDS:
        return lead.strip()
    systems = paper.findings.entities("introduces")
    return " / ".join(system.name for system in systems) if 0 < len(systems) <= _MOST_SYSTEMS else None


def short_name(paper: LibraryPaper) -> str:
    """What to call a paper at the head of a column."""
    return system_name(paper) or shortened(paper.label, _LONGEST_NAME)
