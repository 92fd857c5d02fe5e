"""Bringing the query index up to date with the database. Only the library's writer does this."""

import errno
from itertools import chain, product
from pathlib import Path

from kg.errors import LibraryError
from kg.graph.rdf import index, loading
from kg.graph.rdf.triples import entity_triples, roll_ups
from kg.model import RELATION_KINDS, LibraryEntity
from kg.store import entities, papers, unindexed, vocabularies
from kg.store.database import Database
from kg.update import graph
from kg.update.workspace import Workspace
from kg.vocabulary import Vocabulary
from kg.vocabulary.roll_ups import all_broader

_REBUILD_SHARE = 0.3
"""Replacing a paper costs about three times as much as loading it, so past this share a fresh start is quicker."""


def update_index(workspace: Workspace, database: Database, *, damaged: str | None = None) -> None:
    """Make a new generation, if anything changed, and switch readers to it. `damaged` names one not to build on."""
    folder = workspace.folder.index
    current = database.setting("index")
    vocabulary = workspace.vocabulary
    former = _indexed_with(database, vocabulary)
    base = folder / current if current and current != damaged and former and index.is_sound(folder / current) else None
    try:
        if base is None or former is not vocabulary or unindexed.exist(database):
            index.clean_up(folder, keep=current)
            generation = _make_generation(workspace, database, base, former or vocabulary, vocabulary)
            index.seal(generation)
            with database.transaction():
                database.set_setting("index", generation.name)
                database.set_setting("index vocabulary", vocabulary.fingerprint)
                unindexed.clear(database)
    except (OSError, RuntimeError) as error:
        raise LibraryError(
            f"Cannot write the query index in {folder}: {getattr(error, 'strerror', None) or error}. "
            "The papers are saved. Free some space; the next command will finish the index."
        ) from error
    finally:
        index.clean_up(folder, keep=database.setting("index"))


def _indexed_with(database: Database, vocabulary: Vocabulary) -> Vocabulary | None:
    fingerprint = database.setting("index vocabulary") or ""
    return vocabulary if fingerprint == vocabulary.fingerprint else vocabularies.recall(database, fingerprint)


def _outdated(database: Database, former: Vocabulary, vocabulary: Vocabulary) -> tuple[set[str], set[str]]:
    """The ids of the papers and of the entities whose triples in the index are not today's."""
    paper_ids, entity_ids = set(unindexed.ids(database, "paper")), set(unindexed.ids(database, "entity"))
    entity_ids |= entities.systems_known_as(database, entity_ids)
    if former is not vocabulary:
        terms = {term.entity for each in (former, vocabulary) for term in each.terms.values()}
        for term_id, relation in product({term.id for term in terms}, RELATION_KINDS):
            if roll_ups(relation, term_id, former) != roll_ups(relation, term_id, vocabulary):
                paper_ids.update(entities.papers_with(database, term_id, relation))
        # A name outside the vocabulary is compared too: a new term may be its family, or have it as an alias.
        for each in chain(terms, entities.every_spelling(database)):
            entity = LibraryEntity(id=each.id, name=each.name, family=each.family)
            if entity_triples(entity, (), former) != entity_triples(entity, (), vocabulary):
                entity_ids.add(entity.id)
    return paper_ids, entity_ids | all_broader(entity_ids, former) | all_broader(entity_ids, vocabulary)


def _make_generation(
    workspace: Workspace, database: Database, base: Path | None, former: Vocabulary, vocabulary: Vocabulary
) -> Path:
    paper_ids, touched = _outdated(database, former, vocabulary) if base else (set(), set())
    if base and len(paper_ids) <= _REBUILD_SHARE * papers.count(database):
        changes = graph.triples(
            database, vocabulary, workspace.stage("Indexing"), paper_ids=paper_ids, entity_ids=touched
        )
        try:
            generation = index.new_generation(workspace.folder.index, like=base)
            loading.load(generation, changes, drop_papers=paper_ids, drop_entities=touched)
            return generation
        except (OSError, RuntimeError) as error:
            # Short of space, a whole new index will not fit either. Anything else is damage, which starting over cures.
            if getattr(error, "errno", None) == errno.ENOSPC or "No space" in str(error):
                raise
    if workspace.folder.index.is_file():
        workspace.folder.index.unlink()
    generation = index.new_generation(workspace.folder.index)
    loading.load(generation, graph.triples(database, vocabulary, workspace.stage("Indexing")))
    return generation
