"""Runs the tutorial's commands in a shell, and compares what they print with what the page shows."""

import os
import re
import shlex
import shutil
import subprocess
import sys

from tests.support import ROOT, need


def steps():
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    for block in re.findall(r"^```console\n(.*?)^```", page, re.M | re.S):
        yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


def pattern(shown):
    """A line of `...` stands for any lines, and `...` within a line for the rest of it."""
    lines = (
        "(?:.*\n)*" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n" for line in shown.splitlines()
    )
    return "".join(lines)


def test_the_tutorial_prints_what_it_shows(tmp_path):
    need(shutil.which("sh"), "needs a POSIX shell")
    shutil.copytree(ROOT / "docs" / "tutorial", tmp_path, dirs_exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", "COLUMNS": "120"}
    commands = set()
    for command, shown in steps():
        script = f'kg() {{ {shlex.quote(sys.executable)} -m kg "$@"; }}; exec 2>&1; {command}'
        ran = subprocess.run(["sh", "-c", script], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert ran.returncode == 0 and re.fullmatch(pattern(shown), ran.stdout), f"$ {command}\n{ran.stdout}"
        commands.update(re.findall(r"^kg (\w+)", command))
    assert commands >= {"add", "new", "claims", "show", "review", "fix", "refresh", "query", "check"}
