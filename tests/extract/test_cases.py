"""Short texts with one right answer, each standing for a kind of mistake. `check` names the fields that must match."""

import json
import operator
from pathlib import Path

import pytest

from kg.extract import as_record
from kg.model import Paper
from kg.vocabulary import load_vocabulary
from kg.vocabulary.entities import named_entity


def read_cases(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()]


DETAILS = {"low": None, "bound": "plain", "direction": "better", "share": False}
BINDINGS = {"baseline": "baselines", "hardware": "hardware", "against": "against_hardware"}


def entity_id(name):
    return named_entity(name, load_vocabulary()).id


def items(row, field):
    """The same view of an expectation and of a line of `kg extract`."""
    kind, _, detail = field.partition("-")
    if kind == "hardware":
        return {card["model"] for card in row.get("hardware", []) if detail in ("", card["role"])}
    if kind == "techniques":
        return {core for item in row.get(kind, []) for core in item.get("core", [item["id"]])}
    if kind not in ("claim", "claims"):
        return {entity_id(item["name"] if isinstance(item, dict) else item[0]) for item in row.get(kind, [])}
    claims = row.get("claims", [])
    if detail in BINDINGS:
        return sorted((claim["value"], entity_id(name)) for claim in claims for name in claim.get(BINDINGS[detail], []))
    if detail:
        return sorted((claim["value"], claim.get(detail, DETAILS[detail])) for claim in claims)
    return sorted((claim["value"], claim["unit"], claim["metric"]) for claim in claims)


def found_and_expected(case, pipeline):
    paper = Paper(abstract=case["abstract"])
    record = as_record(paper, pipeline.run(paper).findings, pipeline.vocabulary)
    expected = case["expect"]
    if "learned-claims" in pipeline.names:  # The rule does not look for these.
        expected = expected | {"claims": expected.get("claims", []) + case.get("overheads_and_utilizations", [])}
    return [{field: items(row, field) for field in case["check"]} for row in (record, expected)]


@pytest.mark.parametrize("case", read_cases("cases.jsonl"), ids=lambda case: case["id"])
def test_case(case, pipeline):
    found, expected = found_and_expected(case, pipeline)
    assert found == expected


KNOWN_FAILURES = {
    "claims": {
        "card-homonyms-8",
        "direction-behind-5",
        "nothing-there-9",
        "number-quality-10",
        "technique-homonyms-4",
        "tool-and-rival-10",
    },
    "learned-claims": {
        "bind-card-covers-two-1",
        "bind-card-covers-two-10",
        "bind-card-covers-two-6",
        "bind-same-value-8",
        "card-homonyms-8",
        "direction-behind-5",
        "nothing-there-9",
        "number-quality-3",
        "technique-homonyms-4",
        "technique-words-5",
    },
}  # fmt: skip


def test_the_same_kinds_in_other_words(pipeline):
    (known,) = [ids for extractor, ids in KNOWN_FAILURES.items() if extractor in pipeline.names]
    cases = read_cases("more-cases.jsonl")
    assert {case["id"] for case in cases if operator.ne(*found_and_expected(case, pipeline))} == known
