"""Which model to ask, from the environment. The key and all of the URL but its host are never shown."""

import base64
import os
import re
from urllib.parse import unquote

import httpx

from kg.errors import UsageError

URL, MODEL, KEY = "KG_LLM_URL", "KG_LLM_MODEL", "KG_LLM_KEY"
TIMEOUT, MAX_TOKENS, PARALLEL = "KG_LLM_TIMEOUT", "KG_LLM_MAX_TOKENS", "KG_LLM_PARALLEL"

_CHAT = "/chat/completions"
_EXAMPLE = "http://localhost:11434/v1"
_SHORTEST_SECRET = 8
"""Local servers are given keys such as "x" or "none", and hiding those would garble every reply."""


class Settings:
    def __init__(self) -> None:
        self.model = os.environ.get(MODEL, "").strip()
        if not (os.environ.get(URL, "").strip() and self.model):
            raise UsageError(
                f"--extractors llm needs {URL}, such as {_EXAMPLE}, and {MODEL}. A hosted service also needs {KEY}."
            )
        if not self.model.isprintable():
            raise UsageError(f"{MODEL} holds an odd character. Set it to the model's name alone.")
        given = _checked_url()
        path = given.path.rstrip("/").removesuffix(_CHAT) if given.path.strip("/") else "/v1"
        self.url = given.copy_with(userinfo=b"", path=path + _CHAT, fragment=None)
        self.host = self.url.netloc.decode()
        self.authorization = _authorization(given)
        self.timeout = _number(TIMEOUT, 300, most=86_400)
        # With a request of at most 2,000 tokens, this fits Ollama's default context of 4,096.
        self.max_tokens = _number(MAX_TOKENS, 2000, most=1_000_000)
        self.parallel = _number(PARALLEL, 1, most=64)

        in_query = [pair.rpartition("=")[2] for pair in given.query.decode().split("&")]
        secrets = {self.authorization.partition(" ")[2], given.username, given.password, *in_query}
        self._secrets = sorted({*secrets, *map(unquote, in_query)} - {""}, key=len, reverse=True)

    def hidden_in_message(self, text: str) -> str:
        """Some servers repeat the request in their complaint."""
        for secret in self._secrets:
            text = text.replace(secret, "***") if len(secret) >= _SHORTEST_SECRET else _without_word(secret, text)
        return text

    def hidden_in_reply(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***") if len(secret) >= _SHORTEST_SECRET else text
        return text


def _without_word(word: str, text: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", "***", text)


def _checked_url() -> httpx.URL:
    """What was typed is not repeated in an error, since it may hold a password."""
    try:
        url = httpx.URL(os.environ[URL].strip())
        # With an unescaped / or # in the password, the user's name would be taken for the host.
        is_split = "@" in url.fragment or re.search(r"@[^/]", url.path.replace("/@", "/"))
        usable = url.scheme in ("http", "https") and url.host and (url.port or 0) < 1 << 16 and not is_split
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise UsageError(f"{URL} is not a web address. It should look like {_EXAMPLE}.")
    return url


def _authorization(url: httpx.URL) -> str:
    key = os.environ.get(KEY, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise UsageError(f'{KEY} holds a space or an odd character. Set it to the key alone, without "Bearer".')
    if key and url.userinfo:
        raise UsageError(f"Set either {KEY}, or a user name and password in {URL}, not both.")
    if url.userinfo:
        return f"Basic {base64.b64encode(f'{url.username}:{url.password}'.encode()).decode()}"
    return f"Bearer {key}" if key else ""


def _number(name: str, default: int, *, most: int) -> int:
    given = os.environ.get(name, "").strip() or str(default)
    if not (re.fullmatch(r"[0-9]{1,9}", given) and 1 <= int(given) <= most):
        raise UsageError(f"{name} takes a whole number from 1 to {most:,}. Without it, that is {default:,}.")
    return int(given)
