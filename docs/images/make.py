"""Writes the manual's pictures of the sample papers into a folder.

`chromium --screenshot` resizes its window as it shoots, and so catches the map with its labels off their nodes.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import kg

SAMPLE = Path(__file__).parents[2] / "data" / "sample.jsonl"
VIEWS = {"explorer": "", "claims": "view=claims", "beats": "view=beats"}

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    library, file = kg.Library(Path(folder, "library")), Path(folder, "graph.html")
    library.add(SAMPLE)
    library.export(file)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for name, view in VIEWS.items():
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{file.as_uri()}#{view}")
        page.wait_for_timeout(1000)
        page.screenshot(path=Path(sys.argv[1], f"{name}.png"))
