"""What the results are shown on."""

import os
import shutil
import sys
from functools import cache
from typing import NamedTuple


class Screen(NamedTuple):
    width: int | None
    """The width to wrap at. In a pipe there is none, unless $COLUMNS asks for one."""
    is_coloured: bool


@cache
def current() -> Screen:
    """Found out once for each command, since every line asks."""
    is_terminal = sys.stdout.isatty()
    wraps = is_terminal or os.environ.get("COLUMNS", "").isdigit()
    return Screen(
        width=max(shutil.get_terminal_size().columns, 40) if wraps else None,
        is_coloured=is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )
