"""The attributes of nodes and edges, as columns of a file."""

import re
from collections.abc import Iterable

from kg.graph.network.network import Rows

_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t\n\x0b\x0c\r]+")


def one_line(value: object) -> str:
    """A value on one line, without the characters that XML cannot hold."""
    if isinstance(value, str):
        return value if value.isprintable() else _NOT_XML.sub("\ufffd", _BREAKS.sub(" ", value))
    return str(value).lower()


def column_types(rows: Rows, *, without: Iterable[str] = ()) -> dict[str, str]:
    """Each attribute with the one type that holds all its values."""
    seen: dict[str, set[type]] = {}
    for names, types_in_row in rows.shapes:
        for name, value_type in zip(names, types_in_row, strict=True):
            seen.setdefault(name, set()).add(value_type)
    fits: dict[str, set[type]] = {"boolean": {bool}, "int": {int}, "double": {int, float}}
    return {
        name: next((column_type for column_type, held in fits.items() if types <= held), "string")
        for name, types in seen.items()
        if name not in without
    }
