"""What a correction did to a paper."""

from kg.answers.statements import with_details
from kg.model import Claim, LibraryPaper, Result, describe_setup


def changes(before: LibraryPaper, after: LibraryPaper) -> list[str]:
    """A line for each link or figure that went (-) or came (+)."""
    old, new = _statements(before), _statements(after)
    return [*(f"- {each}" for each in old if each not in new), *(f"+ {each}" for each in new if each not in old)]


def _statements(paper: LibraryPaper) -> list[str]:
    links = dict.fromkeys(
        f"{link.relation} {with_details(link.entity.name, link.gpus, link.version)}" for link in paper.findings.links
    )
    return [*links, *map(_figure, paper.findings.results)]


def _figure(result: Result) -> str:
    direction = f" {result.direction}" if isinstance(result, Claim) else ""
    return " · ".join([f"{result.figure} {result.metric}{direction}", *describe_setup(result)])
