"""The OpenAI-compatible chat API, as llama.cpp, Ollama, vLLM and hosted services speak it.

No redirect is followed, so neither the key nor a paper goes to another address than the one that was named.
"""

import json
import logging
import re
import threading
import time
from dataclasses import dataclass
from typing import Any

import httpx

from kg.errors import RemoteError
from kg.escaping import printable
from kg.extract.llm.prompt import INSTRUCTIONS, SCHEMA
from kg.extract.llm.settings import KEY, MODEL, TIMEOUT, URL, Settings
from kg.version import __version__
from kg.web import is_loopback, retry_after

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_WAITS = (1, 4, 15)
"""Seconds before each further attempt, where the server does not say."""
_LONGEST_WAIT = 120
_LARGEST_REPLY = 4_000_000
_COMPLAINT_SHOWN = 300
_TEMPORARY = {408, 409, 429, 500, 502, 503, 504, 529}
_TOO_LONG = re.compile(r"context[ _](?:size|length|window)|too (?:long|large)", re.IGNORECASE)
_OF_THE_FORMAT = re.compile(r"response[_ ]format|json|schema|grammar|structured|guided", re.IGNORECASE)
_FORMATS = (
    {"type": "json_schema", "json_schema": {"name": "findings", "strict": True, "schema": SCHEMA}},
    {"type": "json_object"},
)
"""The best first. A server that takes neither gets only the instructions."""


class RequestFailedError(RemoteError):
    """One request failed, and the next may not. After any other RemoteError, there is no use in going on."""


@dataclass(frozen=True)
class Completion:
    content: str
    is_cut: bool
    tokens_in: int
    tokens_out: int


class Client:
    """Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._host = settings, settings.host
        self._closed = threading.Event()
        self._options: dict[str, Any] = {
            "response_format": _FORMATS[0],
            "temperature": 0,
            "max_tokens": settings.max_tokens,
        }
        headers = {"User-Agent": f"gpu-paper-kg/{__version__}", "Content-Type": "application/json"}
        is_local = is_loopback(settings.url.host)
        if settings.authorization:
            headers["Authorization"] = settings.authorization
            if settings.url.scheme == "http" and not is_local:
                log.warning("Warning: the key travels to %s unencrypted. Use https if the server has it.", self._host)
        self._http = httpx.Client(
            timeout=httpx.Timeout(settings.timeout, connect=min(settings.timeout, _CONNECT_SECONDS)),
            headers=headers,
            trust_env=not is_local,  # No proxy can reach this machine's loopback.
        )
        logging.getLogger("httpx").addFilter(self._is_not_our_url)

    def _is_not_our_url(self, record: logging.LogRecord) -> bool:
        """httpx logs each request's URL, which may hold a key."""
        return str(self._settings.url) not in record.getMessage()

    def close(self) -> None:
        self._closed.set()
        self._http.close()
        logging.getLogger("httpx").removeFilter(self._is_not_our_url)

    def complete(self, text: str) -> Completion:
        # One message, as some chat templates have no system role.
        messages = [{"role": "user", "content": f"{INSTRUCTIONS}\n\n<text>\n{text}\n</text>"}]
        options, waits = self._options, iter(_WAITS)
        while True:
            reply, body = self._post({"model": self._settings.model, "messages": messages, **options})
            if reply.is_success:
                completion = self._completion(body)
                self._options = options
                return completion
            complaint = self._complaint(body)
            if simpler := _without_what_is_refused(options, reply.status_code, body):
                options = simpler
                continue
            wait = next(waits, None)
            asked = retry_after(reply.headers.get("Retry-After", ""))
            is_final = _TOO_LONG.search(complaint) or "insufficient_quota" in body or asked > _LONGEST_WAIT
            if reply.status_code not in _TEMPORARY or wait is None or is_final:
                raise self._refusal(reply, complaint, asked)
            log.info("%s answered %d. Trying again in %.0f s.", self._host, reply.status_code, asked or wait)
            if self._closed.wait(asked or wait):
                raise RemoteError("The run was stopped.")

    def _post(self, request: dict[str, Any]) -> tuple[httpx.Response, str]:
        """A request that broke off is not sent again, as it may have been paid for."""
        settings, body = self._settings, bytearray()
        deadline = time.monotonic() + settings.timeout
        too_slow = f"{self._host} did not answer within {settings.timeout} s. Raise {TIMEOUT} to wait longer."
        try:
            with self._http.stream("POST", settings.url, content=json.dumps(request)) as reply:
                for chunk in reply.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise RequestFailedError(too_slow)
                    if len(body) > _LARGEST_REPLY:
                        raise RequestFailedError(f"The reply of {self._host} does not end.")
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            cause = settings.hidden_in_message(str(error))
            raise RemoteError(f"Cannot reach {self._host} ({cause}). Check {URL}, and that the server runs.") from None
        except httpx.TimeoutException:
            raise RequestFailedError(too_slow) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise RequestFailedError(f"The exchange with {self._host} broke off ({type(error).__name__}).") from None
        return reply, body.decode(errors="replace")

    def _completion(self, body: str) -> Completion:
        try:
            answer = json.loads(body)
            choice = answer["choices"][0]
            content = choice["message"].get("content")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            said = self._complaint(body)
            raise RequestFailedError(
                f"{self._host} gave no chat completion{said}. Check that {URL} is the API's, which often ends in /v1."
            ) from None
        if isinstance(content, list):  # Some services give parts, with the thinking in one of its own.
            content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
        text = content if isinstance(content, str) else json.dumps(content)
        text = self._settings.hidden_in_reply(text.encode(errors="replace").decode())
        usage = answer.get("usage")
        is_cut = choice.get("finish_reason") == "length"
        return Completion(text, is_cut, _count(usage, "prompt_tokens"), _count(usage, "completion_tokens"))

    def _complaint(self, body: str) -> str:
        """The server's words after a colon, unless they are a web page."""
        said = re.search(r'"(?:message|error|detail)": *"((?:[^"\\]|\\.)+)', body)
        words = said[1].replace("\\/", "/") if said else "" if body.lstrip().startswith("<") else body
        words = printable(" ".join(self._settings.hidden_in_message(words).split()))[:_COMPLAINT_SHOWN].rstrip(".")
        return f": {words}" if words else ""

    def _refusal(self, reply: httpx.Response, complaint: str, asked: float) -> RemoteError:
        status = reply.status_code
        answered = f"{self._host} answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if 300 <= status < 400:
            return RemoteError(f"{answered}, and no redirect is followed. Set {URL} to the API's own address.")
        if status in (401, 403):  # Its words are left out, as they often hold a part of the key.
            return RemoteError(f"{answered}. {'Check' if self._settings.authorization else 'Set'} {KEY}.")
        if status in (404, 405, 501):
            return RemoteError(f"{answered}{complaint}. Check {MODEL}, and {URL}, which often ends in /v1.")
        if status in (402, 429) or asked > _LONGEST_WAIT:
            return RemoteError(f"{answered}{complaint}.{f' It asks for a wait of {asked:,.0f} s.' if asked else ''}")
        return RequestFailedError(f"{answered}{complaint}.")


def _without_what_is_refused(options: dict[str, Any], status: int, body: str) -> dict[str, Any] | None:
    """OpenAI's reasoning models refuse `max_tokens` and `temperature`, and older servers a schema."""
    if status not in (400, 422, 500, 501) or _TOO_LONG.search(body):
        return None
    simpler = dict(options)
    if "max_completion_tokens" in body and "max_tokens" in simpler:
        simpler["max_completion_tokens"] = simpler.pop("max_tokens")
    elif "response_format" in simpler and _OF_THE_FORMAT.search(body):
        if simpler.pop("response_format") is _FORMATS[0]:
            simpler["response_format"] = _FORMATS[1]
    elif "temperature" in body:
        simpler.pop("temperature", None)
    return None if simpler == options else simpler


def _count(usage: object, name: str) -> int:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) else 0
