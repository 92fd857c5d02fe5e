"""What is served where."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from kg.errors import KgError
from kg.explorer import SCRIPTS
from kg.library import Library
from kg.server import pages
from kg.server.endpoint import Endpoint
from kg.server.query_help import QueryHelp

_ADVICE = {
    404: "There is nothing here. The explorer is at /, the query page at /query, and the endpoint at /sparql.",
    405: "This server is read-only. It takes GET and HEAD, and at /sparql also POST.",
}


def make_app(library: Library, endpoint: Endpoint) -> Starlette:
    query_help = QueryHelp(library)
    return Starlette(
        routes=[
            Route("/", pages.Explorer(library).respond),
            Route("/query", pages.query_page),
            Route("/sparql", endpoint.respond, methods=["GET", "POST"]),
            Route("/saved/{name:path}", query_help.saved_query),
            Route("/hints", query_help.hints, methods=["POST"]),
            Route("/theme.css", pages.theme),
            Mount("/query-page", StaticFiles(directory=str(pages.QUERY_PAGE_FILES))),
            Mount("/shared", StaticFiles(directory=str(SCRIPTS))),
        ],
        exception_handlers={HTTPException: _explain, KgError: _explain},
    )


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return PlainTextResponse(f"{_ADVICE.get(error.status_code, error.detail)}\n", error.status_code, error.headers)
    return PlainTextResponse(f"{error}\n", 503)  # The library is gone or damaged, which can be put right meanwhile.
