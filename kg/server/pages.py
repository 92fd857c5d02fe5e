"""The two pages: the explorer, and the query page."""

import asyncio
import hashlib
from dataclasses import asdict
from functools import cache
from importlib.resources import files

from jinja2 import Environment
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from kg.explorer import stylesheet
from kg.graph.rdf import lexer, saved
from kg.graph.rdf.namespaces import BASE, PREFIXES
from kg.library import Library
from kg.server.query_help import bare

QUERY_PAGE_FILES = files("kg.server") / "query_page"

_OPENING_EXAMPLE = "cards-by-use"
_ONLY_THIS_SERVER = "default-src 'self'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'"


class Explorer:
    """Drawing takes seconds for a large library, so the page is kept until the graph changes."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._drawing = asyncio.Lock()
        self._version: str | None = None
        self._page, self._tag = b"", ""

    async def respond(self, request: Request) -> Response:
        async with self._drawing:
            await run_in_threadpool(self._renew)
        headers = {"ETag": self._tag, "Cache-Control": "no-cache"}
        if self._tag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        return HTMLResponse(self._page, headers=headers)

    def _renew(self) -> None:
        version = self._library.version()
        if version != self._version:
            self._page = self._library.page(query_url="query").encode()
            self._version, self._tag = version, f'"{hashlib.sha256(self._page).hexdigest()[:32]}"'


def query_page(request: Request) -> Response:
    return HTMLResponse(_query_html(), headers={"Content-Security-Policy": _ONLY_THIS_SERVER})


def theme(request: Request) -> Response:
    return Response(stylesheet("theme", "header", "frame"), media_type="text/css")


@cache
def _query_html() -> str:
    examples = []
    for name in saved.names():
        query = saved.load(name)
        title, *notes = query.comments or [name]
        examples.append(
            {
                "name": name,
                "title": title.rstrip("."),
                "notes": " ".join(notes),
                "parameters": [asdict(parameter) for parameter in query.parameters.values()],
                "text": bare(query.text),
            }
        )
    template = Environment(autoescape=True).from_string((QUERY_PAGE_FILES / "page.html").read_text(encoding="utf-8"))
    return template.render(
        examples=examples, prefixes=PREFIXES, base=BASE, tokens=list(lexer.PATTERNS.items()), opening=_OPENING_EXAMPLE
    )
