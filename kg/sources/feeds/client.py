"""A polite HTTP client: it paces its requests, waits when told to, and gives up in bounded time."""

import html
import re
import time
from collections.abc import Callable, Mapping
from typing import Self, TypeVar

import httpx
import tenacity

from kg.errors import RemoteError, UsageError
from kg.model import Notice
from kg.sources import limits
from kg.web import retry_after

T = TypeVar("T")

ATTEMPTS = 5
LONGEST_WAIT = 60.0
"""Seconds, whatever Retry-After asks for."""
_SLOW_REPLY = 10
"""A reply that keeps trickling in is given this many time-outs in all."""
_LARGEST_REPLY = 200 * limits.MB
_TEMPORARY_STATUSES = {406, 408, 429, 500, 502, 503, 504}
"""arXiv throttles with 406 as well as 429."""
_REASON_PATTERNS = (r"<summary[^<>]*>([^<]+)", r'"(?:error|message)": *"([^"]+)', r"<title>([^<]+)", r"\A([^<]+)\Z")
"""Where an error feed, a JSON reply, a web page and plain text say what went wrong."""


class TryAgain(Exception):
    """A failure that may pass."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Rejected(RemoteError):
    """An answer that asking again would not change."""


class Client:
    def __init__(
        self,
        name: str,
        base_url: str,
        *,
        pause: float,
        timeout: float,
        report: Callable[[Notice], None],
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.name = name
        self.report = report
        self.url = _checked_url(base_url)
        self._pause, self._timeout, self._sleep = pause, timeout, sleep
        self._last_reply: float | None = None
        self._http = httpx.Client(
            base_url=self.url,
            timeout=timeout,
            follow_redirects=True,
            headers={"User-Agent": "gpu-paper-kg"},
            trust_env=self.url.host not in ("localhost", "127.0.0.1", "::1"),  # no proxy can reach these
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._http.close()

    def note(self, message: str) -> None:
        self.report(Notice(level="note", source=self.name, message=message))

    def get(self, path: str, query: Mapping[str, str | int], parse: Callable[[bytes], T]) -> T:
        """The parsed reply. `parse` raises TryAgain for one that is cut short or wrongly empty."""
        if self._last_reply is not None:
            self._sleep(max(0, self._last_reply + self._pause - time.monotonic()))
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TryAgain),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=self._wait,
            before_sleep=lambda state: self.note(f"{_failure(state)}; asking again in {state.upcoming_sleep:.3g} s."),
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(lambda: parse(self._download(path, query)))
        except TryAgain as problem:
            raise RemoteError(f"{self.name} {problem}, {ATTEMPTS} times running. Try again later.") from None

    def _wait(self, state: tenacity.RetryCallState) -> float:
        """What the service asked for, or else a pause that doubles with each attempt."""
        wanted = _failure(state).wait or tenacity.wait_exponential(multiplier=self._pause)(state)
        return max(self._pause, min(wanted, LONGEST_WAIT))

    def _download(self, path: str, query: Mapping[str, str | int]) -> bytes:
        deadline = time.monotonic() + _SLOW_REPLY * self._timeout
        body = bytearray()
        try:
            with self._http.stream("GET", path, params=query) as reply:
                for chunk in reply.iter_bytes():
                    body += chunk
                    if len(body) > _LARGEST_REPLY:
                        raise Rejected(f"{self.name} sent over {_LARGEST_REPLY // limits.MB} MB, which is the limit.")
                    if time.monotonic() > deadline:
                        raise TryAgain(f"took over the limit of {_SLOW_REPLY * self._timeout:g} s for one answer")
        except httpx.TimeoutException:
            raise TryAgain(f"did not answer within {self._timeout:g} s") from None
        except (httpx.ConnectError, httpx.ProxyError) as error:
            if self._last_reply is None:  # offline, or a wrong address: waiting will not help
                raise RemoteError(f"Cannot reach {self.name} at {self.url} ({error}). Check the network.") from None
            raise TryAgain(f"could not be reached ({error})") from None
        except httpx.HTTPError as error:
            raise TryAgain(f"broke off its answer ({error})") from None
        finally:
            self._last_reply = time.monotonic()
        if reply.is_success:
            return bytes(body)
        status = f"answered {reply.status_code} {reply.reason_phrase}".strip()
        if reason := _stated_reason(body):
            status += f" ({reason})"
        if reply.status_code in _TEMPORARY_STATUSES:
            raise TryAgain(status, retry_after(reply.headers.get("Retry-After", "")))
        raise Rejected(f"{self.name} {status} for {reply.url}. Check the request and --base-url.")


def _failure(state: tenacity.RetryCallState) -> TryAgain:
    failure = state.outcome.exception() if state.outcome else None
    assert isinstance(failure, TryAgain)
    return failure


def _stated_reason(body: bytearray) -> str:
    text = body[:20_000].decode("utf-8", "replace")
    for pattern in _REASON_PATTERNS:
        if found := re.search(pattern, text):
            return " ".join(html.unescape(found[1]).split())[:200].rstrip(".")
    return ""


def _checked_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise UsageError(f"The base URL {text!r} is not a web address, such as https://export.arxiv.org.")
    return url
