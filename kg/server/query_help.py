"""What the query page asks for besides answers: a saved query with its parameters set, and hints on a query."""

import re

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from kg.errors import NotFoundError, UsageError
from kg.graph.rdf import saved
from kg.graph.rdf.namespaces import PREFIXES
from kg.library import Library
from kg.server.protocol import read_query

_MOST_HINTS = 5


class QueryHelp:
    def __init__(self, library: Library) -> None:
        self._library = library

    def saved_query(self, request: Request) -> Response:
        name = request.path_params["name"]
        try:
            if name not in saved.names():  # Any other name could be that of a file.
                raise NotFoundError(f"There is no saved query {name!r}. {saved.suggestion(name)}")
            text = self._library.query_text(name, request.query_params)
        except (NotFoundError, UsageError) as error:
            raise HTTPException(400, str(error)) from None
        return PlainTextResponse(bare(text))

    async def hints(self, request: Request) -> Response:
        query, _ = await read_query(request)
        found_nothing = "empty" in request.query_params
        hints = await run_in_threadpool(self._library.query_hints, query or "", found_nothing=found_nothing)
        return JSONResponse(hints[:_MOST_HINTS])


def bare(query: str) -> str:
    """Without what the page shows elsewhere: the opening comments, and the prefixes that are predeclared."""
    predeclared = {f"PREFIX {prefix}: <{namespace}>" for prefix, namespace in PREFIXES.items()}
    lines = re.sub(r"\A(#.*\n)+", "", query).splitlines()
    return "\n".join(line for line in lines if line not in predeclared).strip()
