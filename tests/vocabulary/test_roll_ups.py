from collections import defaultdict

from kg.vocabulary import load_vocabulary
from kg.vocabulary.roll_ups import covered_terms, covering


def test_what_a_name_covers_is_the_reverse_of_what_covers_a_term():
    vocabulary, covered = load_vocabulary(), defaultdict(set)
    for term in vocabulary.terms.values():
        for above in covering(term.entity, vocabulary):
            covered[above.id].add(term.id)
    assert {"hardware/h100", "architecture/hopper"} <= covered["architecture/hopper"]
    assert {entity_id: covered_terms(entity_id, vocabulary) for entity_id in covered} == covered
