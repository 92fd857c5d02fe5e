"""Aligned tables, whose cells are checked many at a time."""

import pytest

from kg.cli import tables


@pytest.mark.parametrize("place", [0, 99, 100, 249])
@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        (" a", "a"),
        ("a ", "a"),
        (" ", ""),
        ("a  b", "a b"),
        ("a\nb", "a b"),
        ("\x1b[2J", "\ufffd[2J"),
        ("é\x9b", "é\ufffd"),
        (None, ""),
    ],
)
def test_an_untidy_cell_is_found_wherever_it_stands(place, cell, shown):
    tidy = ["", "a b"] * 125
    rows = [[cell if at == place else each] for at, each in enumerate(tidy)]
    [column] = tables.as_columns(["text"], rows)
    assert column.cells == [*tidy[:place], shown, *tidy[place + 1 :]]


def test_wide_characters_and_numbers_line_up():
    columns = tables.as_columns(["name", "n", "note"], [["乘法器", 1.5, "x"], ["e\u0301", None, "y"], ["a", 10, "z"]])
    assert list(tables.aligned(columns, ruled=True)) == [
        "name      n  note",
        "------  ---  ----",
        "乘法器  1.5  x",
        "e\u0301            y",
        "a        10  z",
    ]
