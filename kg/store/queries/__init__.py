"""What the answers ask of the store. These only read, and none unpacks a paper's findings."""

import json
from collections.abc import Iterable

AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests for one of any number of values, which are given as `json_list(values)`."""


def json_list(values: Iterable[str]) -> str:
    return json.dumps(sorted(values))  # In order, the look-ups stay on the same pages of an index.
