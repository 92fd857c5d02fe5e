import doctest

from kg.graph.network import table


def test_the_example_holds():
    assert doctest.testmod(table) == (0, 5)


def test_rows_come_back_across_batches_without_their_unknown_values():
    rows = [{"id": f"n{at}", "year": 2000 + at % 3 if at % 2 else None, "venue": "", "ok": False} for at in range(2500)]
    rows[1234] |= {"venue": "SC", "gb": 0}
    rows[2499] |= {"gb": 0.5}
    filled = table.Table()
    for row in rows:
        filled.append(row)
    filled.add_column("rank", range(2500))

    known = [{name: value for name, value in row.items() if value not in (None, "")} for row in rows]
    assert list(filled) == [row | {"rank": at} for at, row in enumerate(known)]
    assert filled.row(1234) == {"id": "n1234", "venue": "SC", "ok": False, "gb": 0, "rank": 1234}
    assert filled.types(without=["id"]) == {
        "year": "int",
        "venue": "string",
        "ok": "boolean",
        "gb": "double",
        "rank": "int",
    }
    assert [(at, text) for at, text in enumerate(filled.texts("gb", str)) if text] == [(1234, "0"), (2499, "0.5")]
