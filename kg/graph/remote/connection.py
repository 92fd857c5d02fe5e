"""HTTP to a triple store. Credentials go to the named host alone."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Self

import httpx

from kg.errors import RemoteError, UsageError
from kg.escaping import printable
from kg.graph.remote.credentials import PASSWORD, TOKEN, USER, Credentials
from kg.version import __version__
from kg.web import is_loopback

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_LONGEST_SECONDS = 1e6
_MOST_REDIRECTS = 5
_COMPLAINT_BYTES = 8192
_COMPLAINT_SHOWN = 400


class RedirectedError(RemoteError):
    """A redirect that is not followed."""


def checked_url(text: str) -> httpx.URL:
    """What was typed is not repeated in an error, since it may hold a password."""
    try:
        url = httpx.URL(text.strip())
        usable = url.scheme in ("http", "https") and bool(url.host) and (url.port or 0) < 1 << 16
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise UsageError("The store's URL is not a web address. It should look like http://localhost:7878/PATH.")
    if url.userinfo:
        raise UsageError(f"The URL holds a user name or password. Take them out, and set {USER} and {PASSWORD}.")
    return url


def shown(url: httpx.URL) -> str:
    """An address without the parts where keys are put."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


class Connection:
    def __init__(self, url: httpx.URL, timeout: float) -> None:
        if not timeout > 0:
            raise UsageError("The time limit must be more than 0 seconds.")
        self.name = shown(url)
        self._url = url
        self._timeout = min(timeout, _LONGEST_SECONDS)
        self._credentials = Credentials()
        self._asked_for_digest = False
        local = is_loopback(url.host)
        if self._credentials.header and url.scheme == "http" and not local:
            log.warning("Warning: the credentials travel to %s unencrypted. Use https if the store has it.", url.host)
        self._http = httpx.Client(
            timeout=httpx.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_SECONDS)),
            headers={"User-Agent": f"gpu-paper-kg/{__version__}"},
            trust_env=not local,  # No proxy can reach this machine's loopback.
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._http.close()

    @contextmanager
    def send(
        self,
        method: str,
        headers: Mapping[str, str],
        body: bytes | Iterable[bytes] = b"",
        *,
        check_redirect: Callable[[httpx.URL], httpx.URL] | None = None,
    ) -> Iterator[httpx.Response]:
        """The reply, still to be read. Redirects are followed here, as httpx would turn some into a bodiless GET.

        With `check_redirect`, a request stays on its server, and goes to the address that this function returns.
        """
        url = self._url
        with self._explained():
            self._ask_for_digest()
            for _ in range(_MOST_REDIRECTS + 1):
                with self._request(method, url, headers, body) as reply:
                    if reply.next_request is None:
                        yield reply
                        return
                    moved = reply.next_request.url.copy_with(userinfo=b"")
                    url = moved if moved.query else moved.copy_with(params=url.params)
                if check_redirect:
                    url = self._checked(url, reply.status_code, check_redirect)
        raise RedirectedError(f"{self.name} keeps redirecting. Check the address.")

    def _request(
        self, method: str, url: httpx.URL, headers: Mapping[str, str], body: bytes | Iterable[bytes]
    ) -> AbstractContextManager[httpx.Response]:
        if not (self._credentials.header and self._is_home(url)):
            return self._http.stream(method, url, headers=headers, content=body)
        signed = {**headers, "Authorization": self._credentials.header}
        return self._http.stream(method, url, headers=signed, content=body, auth=self._credentials.digest)

    def _ask_for_digest(self) -> None:
        """Get a Digest store's challenge first. Then the password never travels, and a graph travels once."""
        if self._credentials.digest and not self._asked_for_digest:
            self._asked_for_digest = True
            with suppress(httpx.NetworkError, httpx.RemoteProtocolError):  # The request itself will tell.
                self._http.head(self._url, auth=self._credentials.digest)

    def _checked(self, url: httpx.URL, status: int, check: Callable[[httpx.URL], httpx.URL]) -> httpx.URL:
        redirects = f"{self.name} redirects to {self._credentials.hidden_in(shown(url))}."
        if status == httpx.codes.SEE_OTHER or not self._is_home(url):  # To a PUT, 303 does not mean "send it there".
            raise RedirectedError(f"{redirects} If that is the store, name it instead.")
        try:
            return check(url)
        except UsageError as error:
            raise RedirectedError(f"{redirects} {self._credentials.hidden_in(str(error))}") from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        check = "Check the address, and that the store runs."
        try:
            yield
        except httpx.ConnectTimeout:
            seconds = min(self._timeout, _CONNECT_SECONDS)
            raise RemoteError(f"Cannot reach {self.name} within {seconds:g} s. {check}") from None
        except httpx.TimeoutException:
            raise self._too_slow() from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = self._credentials.hidden_in(str(error))
            if isinstance(error, httpx.ConnectError | httpx.ProxyError):
                raise RemoteError(f"Cannot reach {self.name} ({cause}). {check}") from None
            raise RemoteError(f"The exchange with {self.name} broke off ({cause}).") from None

    def read(self, reply: httpx.Response, started: float) -> bytes:
        """The whole body. The time limit also holds for one that trickles in."""
        body = bytearray()
        for chunk in reply.iter_bytes():
            body += chunk
            if time.monotonic() - started > self._timeout:
                raise self._too_slow()
        return bytes(body)

    def refusal(self, reply: httpx.Response, if_misdirected: str) -> str:
        """What a reply that is no success means, in the store's words and then ours."""
        start = next(reply.iter_bytes(_COMPLAINT_BYTES), b"").decode("utf-8", errors="replace")
        if media_type(reply) == "text/html":  # Of a page, only the part in which Virtuoso gives its reason.
            start = start.partition("<xmp>")[2].partition("</xmp>")[0]
        said = printable(" ".join(self._credentials.hidden_in(start).split()))[:_COMPLAINT_SHOWN].rstrip(".")
        status = f"{reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}".strip()
        message = f"{self.name} answered {status}{f': {said}' if said else ''}."
        if reply.status_code in (401, 403):
            if self._credentials.header and not self._is_home(reply.url):
                return f"{message} It redirected to {reply.url.host}, which gets no credentials unless you name it."
            verb = "Check" if self._credentials.header else "If it wants credentials, set"
            return f"{message} {verb} {USER} and {PASSWORD}, or {TOKEN}."
        return f"{message} {if_misdirected}" if reply.status_code in (404, 405, 415, 501) else message

    def _too_slow(self) -> RemoteError:
        return RemoteError(f"{self.name} did not answer within {self._timeout:g} s. Raise --timeout to wait longer.")

    def _is_home(self, url: httpx.URL) -> bool:
        """The same origin as the address that was named, or its upgrade to https."""
        home = self._url
        upgraded = url.scheme == "https" and home.port is None
        return (url.host, url.port) == (home.host, home.port) and (url.scheme == home.scheme or upgraded)


def media_type(reply: httpx.Response) -> str:
    return str(reply.headers.get("Content-Type", "")).partition(";")[0].strip().lower()
