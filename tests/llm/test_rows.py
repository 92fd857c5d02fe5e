"""Reading a reply, whatever its form."""

import json

import pytest

from kg.extract.llm.prompt import SCHEMA
from kg.extract.llm.rows import FigureRow, NameRow, read_rows
from tests.llm.chat_server import GOOD, ROW, TIMING


@pytest.mark.parametrize(
    "content",
    [
        f"Sure! Here it is:\n```json\n{GOOD}\n```\nAnything else?",
        f'<think>Perhaps {{"quote": "x", "figure": "9x"}}?</think>{GOOD}',
        f'Perhaps {{"quote": "x", "figure": "9x"}}?</think>{GOOD}',
        GOOD.removesuffix('], "names": []}') + ', {"quote": "Weft is 2.5x fas',
        json.dumps({"result": {"figures": [ROW, ROW, None, 7, {}]}}),
    ],
)
def test_the_rows_of_an_untidy_reply(content):
    assert [(row.quote, row.figure) for row in read_rows(content)] == [(TIMING, "41 ms")]


@pytest.mark.parametrize("content", ["", "null", "I cannot help.", "[1, 2]", f"<think>{GOOD}", '{"a":' * 2000])
def test_a_reply_without_rows(content):
    assert read_rows(content) is None


def test_an_answer_of_nothing_and_values_of_the_wrong_type():
    assert read_rows('{"figures": [], "names": []}') == []
    [row] = read_rows('{"figure": 2.5, "quote": null, "cards": "H100", "against": [{}, null], "estimated": {}}')
    assert row == FigureRow(figure="2.5", cards=["H100"])


def test_the_schema_is_flat_and_asks_for_what_is_read():
    assert "$ref" not in json.dumps(SCHEMA)
    for name, model in (("figures", FigureRow), ("names", NameRow)):
        assert SCHEMA["properties"][name]["items"]["required"] == list(model.model_fields)
