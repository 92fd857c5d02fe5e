"""Getting papers from a service: `kg fetch arxiv` and `kg fetch daily-papers`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli import options, output
from kg.cli.commands.build import show_summary
from kg.errors import LibraryError, NotFoundError, RemoteError, UsageError

if TYPE_CHECKING:
    from kg.library import Library
    from kg.model import Notice
    from kg.sources.feeds.batch import Batch, Cursor

commands = typer.Typer()
services = typer.Typer(no_args_is_help=True, help="Add papers from arXiv or Hugging Face's Daily Papers.")
commands.add_typer(services, name="fetch")

_BASE_URL_HELP = "Where the service, or a mirror of it, answers."
Pause = Annotated[
    float | None, typer.Option(min=0, max=3600, metavar="S", envvar="KG_FETCH_PAUSE", help="Seconds between requests.")
]
Timeout = Annotated[float, typer.Option(min=0.01, max=3600, metavar="S", help="Seconds to wait for an answer.")]
Restart = Annotated[bool, typer.Option("--restart", help="Start over, rather than go on where a fetch stopped.")]


@services.command("arxiv")
def fetch_arxiv(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUERY]", help='Words that must all occur, or a search such as "cat:cs.DC AND abs:GPU".'
        ),
    ] = None,
    ids: Annotated[list[str] | None, typer.Option("--id", metavar="ID...", help="Papers by id or URL.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="First submitted from 2026, 2026-01 or 2026-01-31.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="First submitted up to the end of this.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the newest N results.")] = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Also download and read each paper's full text.")] = False,
    library: options.LibraryOption = None,
    extractors: options.ExtractorsOption = None,
    restart: Restart = False,
    page_size: Annotated[int, typer.Option(min=1, max=2000, metavar="N", help="Results a request.")] = 500,
    pause: Pause = None,
    timeout: Timeout = 60,
    base_url: Annotated[
        str, typer.Option(metavar="URL", envvar="KG_ARXIV_URL", help=_BASE_URL_HELP)
    ] = "https://export.arxiv.org",
) -> None:
    """Add the results of an arXiv search, or papers by their ids.

    All words must occur, unless OR or ANDNOT stands between them. ti:, abs:, au: and cat: name a field. One argument is
    a whole query, so type a lone phrase as '"flash attention"'. Results come newest first.

    If a PDF fails, the abstract is kept. A paper that has a full text is not downloaded again, so `kg remove` it to get
    a newer version. arXiv itself is never asked more than once in 3 seconds.
    """
    from kg.sources.feeds import arxiv
    from kg.sources.feeds.arxiv_query import search_query
    from kg.sources.feeds.client import Client

    # `--id A B` leaves B among the words.
    wanted = arxiv.checked_ids([*ids, *(words or ())]) if ids else []
    query = "" if ids else search_query(words or ())
    if not (query or wanted):
        raise UsageError('Give a search, such as "cat:cs.DC AND abs:GPU", or --id 2401.01234.')
    if wanted and (since or until or limit):
        raise UsageError("--since, --until and --limit narrow a search; they do not go with --id.")
    between = arxiv.period(since, until)
    base_url = base_url.rstrip("/").removesuffix("/api/query")
    run = _Run(extractors, restart)
    client = Client("arXiv", base_url, pause=arxiv.pause_for(base_url, pause), timeout=timeout, report=run.report)
    with client, options.open_library(library) as opened:

        def batches(cursor: "Cursor") -> Iterator["Batch"]:
            if wanted:
                found = arxiv.by_ids(client, wanted, cursor)
            else:
                found = arxiv.search(client, query, cursor, between=between, limit=limit, page_size=page_size)
            return arxiv.with_full_texts(client, found, ids=wanted, have=partial(_has_blocks, opened)) if pdf else found

        run.fetch(opened, batches, request=(base_url, wanted, query, between, limit, pdf))


@services.command("daily-papers")
def fetch_daily_papers(
    date: Annotated[str | None, typer.Option(metavar="DATE", help="One day, such as 2026-03-14.")] = None,
    week: Annotated[
        str | None, typer.Option("--week", metavar="WEEK", help="2026-W11, or any day in the week.")
    ] = None,
    month: Annotated[str | None, typer.Option("--month", metavar="MONTH", help="Such as 2026-03.")] = None,
    match: options.MatchOption = None,
    library: options.LibraryOption = None,
    extractors: options.ExtractorsOption = None,
    restart: Restart = False,
    pause: Pause = None,
    timeout: Timeout = 60,
    base_url: Annotated[
        str, typer.Option(metavar="URL", envvar="KG_DAILY_PAPERS_URL", help=_BASE_URL_HELP)
    ] = "https://huggingface.co",
) -> None:
    """Add Hugging Face's Daily Papers of a day, week or month.

    A paper is dated by its publication, not by the day on which it was featured.
    """
    from kg.sources.feeds import daily_papers
    from kg.sources.feeds.client import Client
    from kg.sources.reading import compiled

    when, pattern = daily_papers.period(date, week, month), compiled(match)
    base_url = base_url.rstrip("/").removesuffix("/api/daily_papers")
    run = _Run(extractors, restart)
    pause = daily_papers.PAUSE if pause is None else pause
    client = Client("Daily Papers", base_url, pause=pause, timeout=timeout, report=run.report)
    with client, options.open_library(library) as opened:
        run.fetch(opened, partial(daily_papers.listed, client, when, pattern=pattern), request=(base_url, when, match))


class _Run:
    """Saves each batch as it arrives, and only then moves the bookmark past it."""

    def __init__(self, extractors: str | None, restart: bool) -> None:
        self._extractors, self._restart = extractors, restart
        self._refused = False

    def report(self, notice: "Notice") -> None:
        self._refused |= notice.level == "refused"
        output.note(notice)

    def fetch(self, library: "Library", batches: Callable[["Cursor"], Iterator["Batch"]], request: object) -> None:
        from kg.sources.feeds.batch import Bookmark, as_one
        from kg.update.extraction import model_to_ask

        model = model_to_ask(self._extractors)
        bookmark = Bookmark(library.path, request)
        if self._restart:
            bookmark.clear()
        if (cursor := bookmark.load()).fetched:
            output.note(f"Going on after the {cursor.fetched:,} fetched before. --restart starts over.")
        summary = None
        try:
            # Before a model is asked, all of its requests are counted, and so all papers must be there.
            for batch in as_one(batches(cursor)) if model else batches(cursor):
                if batch.papers:
                    summary = library.add(
                        batch.papers, extractors=self._extractors, report=self.report, continues=summary
                    )
                if batch.cursor and summary:
                    bookmark.save(batch.cursor)
        except RemoteError as error:
            kept = (
                " What arrived is kept, and the same command goes on from there." if summary or cursor.fetched else ""
            )
            raise RemoteError(f"{error}{kept}") from None
        finally:
            if summary:
                show_summary(summary, library)
        bookmark.clear()
        if not summary:
            output.say("No more papers were found." if cursor.fetched else "No papers were found.")
        raise typer.Exit(1 if self._refused else 0)


def _has_blocks(library: "Library", arxiv_id: str) -> bool:
    """A body that release 0.1.0 read has none, so its PDF is fetched again."""
    try:
        return bool(library.paper(arxiv_id).paper.blocks)
    except (NotFoundError, LibraryError):  # the latter before the first add
        return False
