"""What `kg new` says of the papers in the page. `scripts/views/new.js` draws it."""

from collections.abc import Iterator
from typing import Any

from kg.answers import following
from kg.answers.new import NewAnswer, firsts, ranking
from kg.answers.new.reasons import Reason, ranked_paper
from kg.answers.open_library import OpenLibrary
from kg.answers.relations import LIST_KEYS
from kg.explorer.paper_content import Json, findings_by_key, present
from kg.explorer.passages import readable
from kg.graph.network.subgraph import Subgraph
from kg.model import LibraryPaper
from kg.store import history
from kg.store.queries import recent

_MOST_RANKED = 200


def news(library: OpenLibrary, subgraph: Subgraph, min_confidence: float) -> Json | None:
    """None if the page has no paper of the latest add."""
    if not (additions := history.additions(library.database, most_papers=1)):
        return None
    is_everything = len(additions) == 1
    since_add = 0 if is_everything else additions[-1].number
    in_page = {paper.id: paper for paper in subgraph.papers}
    if not (ids := sorted(in_page.keys() & recent.paper_ids(library.database, since_add))):
        return None
    first_seen = {} if is_everything else firsts.find(library, since_add)
    followed = following.followed(library)
    every_cause = ranking.causes(library, since_add, followed, first_seen)
    causes = {paper: found for paper, found in every_cause.items() if paper in in_page}
    ranked = []
    for paper in library.papers(ranking.in_order(library, causes, _MOST_RANKED)):
        first = ranked_paper(library, paper, causes[paper.id])
        sure = [each for each in (first, *first.other_reasons) if (each.confidence or 1) >= min_confidence]
        if reasons := list(_placed(sure, in_page[paper.id], subgraph)):
            ranked.append({"id": paper.id, "reasons": reasons})
    lists: list[dict[str, Any]] = [
        {
            "title": NewAnswer.model_fields[LIST_KEYS[relation]].title,
            "keys": [each for each in sorted(counts, key=lambda key: (-counts[key], key)) if each in subgraph.kept],
        }
        for relation, counts in first_seen.items()
    ]
    return {
        "papers": ids,
        "isEverything": is_everything,
        "follows": bool(followed),
        "ranked": ranked,
        "firsts": [each for each in lists if each["keys"]],
    }


def _placed(reasons: list[Reason], paper: LibraryPaper, subgraph: Subgraph) -> Iterator[Json]:
    """Each with the key of the finding that it quotes, or else with its sentence."""
    findings = findings_by_key(paper, subgraph).items()
    keys = {(finding.span.text, finding.sentence_text(paper.paper)): key for key, finding in reversed(findings)}
    for reason in reasons:
        key = keys.get((reason.quote or "", reason.sentence or ""))
        yield present(reason=reason.reason, at=key, sentence=not key and readable(reason.sentence or ""))
