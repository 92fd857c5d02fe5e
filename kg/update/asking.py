"""Asking a language model about papers: the only place that sends it a request.

It runs in this process after the other extractors, so no worker or cluster gets the key.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from multiprocessing import TimeoutError as NoneReadyError
from multiprocessing.pool import ThreadPool

from kg.errors import RemoteError
from kg.extract import Document
from kg.extract.llm import NAME
from kg.extract.llm.client import Client, Completion, RequestFailedError
from kg.extract.llm.passages import request_texts
from kg.extract.llm.prompt import request_key
from kg.extract.llm.rows import read_rows
from kg.extract.llm.settings import MAX_TOKENS, Settings
from kg.extract.llm.tally import Tally
from kg.model import Notice, Paper, Reply
from kg.store import replies
from kg.store.database import Database
from kg.update.extraction import Report
from kg.update.workspace import Progress
from kg.vocabulary import Vocabulary
from kg.wording import counted

log = logging.getLogger(__name__)

_FAILURES_IN_A_ROW = 3
_SECONDS_BETWEEN_NOTES = 30
_CHARACTERS_IN_A_TOKEN = 4
_TOKENS_OF_THE_PROMPT = 800

Outcome = Completion | RemoteError | None
"""Of one request. None if it was not sent, as the run had stopped."""


class Asking:
    """One run. With a `cache`, each reply is saved as it comes. `retry` asks again where a cached one is unreadable."""

    def __init__(
        self, settings: Settings, cache: Database | None, progress: Progress | None = None, *, retry: bool = False
    ) -> None:
        self.tally = Tally()
        self._settings, self._cache, self._progress, self._retry = settings, cache, progress, retry
        self._replies: dict[str, Reply | None] = {}
        self._waiting: dict[str, str] = {}
        self._stopped = threading.Event()
        self._failures: Counter[str] = Counter()
        self._in_a_row = self._answered = self._tokens_in = self._tokens_out = 0
        self._noted = time.monotonic()

    def run(self, papers: Iterable[Paper], vocabulary: Vocabulary) -> Generator[list[Reply | None], None, None]:
        """For each paper in turn, the reply to each of its requests, or None where that failed."""
        plans = [[self._plan(text) for text in request_texts(Document(paper, vocabulary))] for paper in papers]
        self._announce(len(plans))
        with closing(Client(self._settings)) as client, ThreadPool(self._settings.parallel) as pool:
            outcomes = pool.imap_unordered(lambda key: (key, self._send(client, key)), list(self._waiting))
            try:
                for done, keys in enumerate(plans):
                    while any(key not in self._replies for key in keys):
                        if self._progress:
                            self._progress(f"Asking {self._settings.model}", done, len(plans))
                        self._take(*next(outcomes))
                    yield [self._replies[key] for key in keys]
            finally:
                self._stopped.set()
                # Requests run ahead of the papers, and what is paid for must not be lost with a run that stops.
                with suppress(StopIteration, NoneReadyError):
                    while True:
                        self._take(*outcomes.next(timeout=0))

    def _plan(self, text: str) -> str:
        key = request_key(text, self._settings.model)
        cached = replies.get(self._cache, key) if self._cache else None
        if cached and not self._is_worth_asking_again(cached):
            self._replies[key] = cached
        else:
            self._waiting[key] = text
        return key

    def _is_worth_asking_again(self, cached: Reply) -> bool:
        has_more_room = cached.cut_at is not None and cached.cut_at < self._settings.max_tokens
        return has_more_room or (self._retry and read_rows(cached.content) is None)

    def _announce(self, papers: int) -> None:
        settings, texts = self._settings, self._waiting.values()
        tokens = sum(len(text) // _CHARACTERS_IN_A_TOKEN + _TOKENS_OF_THE_PROMPT for text in texts)
        line = f"Asking {settings.model} about {counted(papers, 'paper')}: "
        line += f"{counted(len(texts), 'request')} will go to {settings.host}"
        line += f", with about {round(tokens, -2):,} tokens." if texts else "."
        if self._replies:
            line += f" {counted(len(self._replies), 'reply is', 'replies are')} in the library already."
        if texts and not self._cache:
            line += " Without a library, no reply is kept."
        log.warning("%s", line)  # At this level, a Python program shows it too.

    def _send(self, client: Client, key: str) -> Outcome:
        if self._stopped.is_set():
            return None
        try:
            completion = client.complete(self._waiting[key])
        except RemoteError as error:
            self._in_a_row += 1
            if not isinstance(error, RequestFailedError) or self._in_a_row >= _FAILURES_IN_A_ROW:
                self._stopped.set()
            return error
        self._in_a_row = 0
        return completion

    def _take(self, key: str, outcome: Outcome) -> None:
        self._replies[key] = None
        if isinstance(outcome, RemoteError):
            self._failures[str(outcome)] += 1
        elif outcome:
            cut_at = self._settings.max_tokens if outcome.is_cut else None
            reply = Reply(key=key, model=self._settings.model, content=outcome.content, cut_at=cut_at)
            self._replies[key] = reply
            if self._cache:
                replies.put(self._cache, reply)
            self._answered += 1
            self._tokens_in += outcome.tokens_in
            self._tokens_out += outcome.tokens_out
        if time.monotonic() - self._noted > _SECONDS_BETWEEN_NOTES:
            self._noted = time.monotonic()
            log.info("%s", self._spent())

    def _spent(self) -> str:
        # Not every server counts them.
        tokens = f", for {self._tokens_in:,} tokens in and {self._tokens_out:,} out" if self._tokens_in else ""
        return f"{self._answered:,} of {counted(len(self._waiting), 'request')} answered{tokens}."

    def report(self, report: Report) -> None:
        """What was spent and gained, and what failed."""
        for line in self._summary():
            report(Notice(level="note", source=NAME, message=line))
        if self._failures:
            causes = " ".join(cause for cause, _ in self._failures.most_common(_FAILURES_IN_A_ROW))
            unanswered = counted(len(self._waiting) - self._answered, "request is", "requests are")
            again = " `--extractors llm` again sends only those." if self._cache else ""
            message = f"{causes} {unanswered} unanswered. All papers and all other findings are kept.{again}"
            report(Notice(level="refused", source=NAME, message=message))

    def _summary(self) -> Iterator[str]:
        tally, received = self.tally, list(filter(None, self._replies.values()))
        if self._answered:
            yield self._spent()
        if received:
            dropped = f"{tally.dropped.total():,} dropped{_reasons(tally.dropped)}"
            yield f"Of the model's rows, {tally.added:,} added, {tally.known:,} known already and {dropped}."
        if tally.dropped_parts:
            yield f"{counted(tally.dropped_parts.total(), 'part')} left blank{_reasons(tally.dropped_parts)}."
        if cut := sum(reply.cut_at is not None for reply in received):
            was_cut = counted(cut, "reply was", "replies were")
            yield f"{was_cut} cut short, and only finished rows count. Raise {MAX_TOKENS} to ask for them again."
        if unreadable := sum(not reply.cut_at and read_rows(reply.content) is None for reply in received):
            again = " `kg refresh --all --extractors llm` asks for them again." if self._cache else ""
            yield f"{counted(unreadable, 'reply', 'replies')} held no rows in JSON.{again}"


def _reasons(counts: Counter[str]) -> str:
    return f" ({'; '.join(f'{count:,}: {reason}' for reason, count in counts.most_common())})" if counts else ""
