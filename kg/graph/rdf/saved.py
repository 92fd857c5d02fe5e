"""Saved queries, and their parameters.

A saved query is plain SPARQL that runs as it is. Its first comment is its title. A comment `# @param NAME KIND: HELP`
makes `VALUES ?NAME { default }` a parameter, and binding puts other terms between those braces.
"""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from kg.errors import InputError, NotFoundError, QueryError, UsageError
from kg.files import decode
from kg.graph.rdf import lexer
from kg.graph.rdf.namespaces import entity_iri
from kg.resources import ONTOLOGY

NAMED_KINDS = ("hardware", "architecture", "technique", "software", "rival", "thing")
"""The kinds of parameter whose value is the name of something."""

Resolve = Callable[[str, str], Sequence[str]]
"""Is given a name and one of `NAMED_KINDS`, and returns the ids of the entities that it covers."""

_PARAMETER = re.compile(r"^#\s*@param\s+(\w+)\s+([\w|-]+)\s*:?(.*)", re.M)
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    """`text`, `number`, one of `NAMED_KINDS`, or choices between bars."""
    help: str
    default: str | None
    """As one would type it."""

    def terms(self, value: str, resolve: Resolve) -> str:
        """A typed value in SPARQL. Whatever it holds, it stays a value."""
        if self.kind == "text":
            return _literal(value)
        value = value.strip()
        if self.kind in NAMED_KINDS:
            return " ".join(f"<{entity_iri(each)}>" for each in resolve(value, self.kind))
        if self.kind == "number":
            if not _NUMBER.fullmatch(value):
                raise UsageError(f"The parameter {self.name} takes a number, not {value!r}.")
            return value
        choices = {choice.casefold(): choice for choice in self.kind.split("|")}
        if value.casefold() not in choices:
            raise UsageError(f"The parameter {self.name} takes one of {', '.join(choices.values())}, not {value!r}.")
        return _literal(choices[value.casefold()])


@dataclass(frozen=True)
class Query:
    text: str
    origin: str | None = None
    """Its file, or its name if it `is_saved`."""
    is_saved: bool = False

    @property
    def title(self) -> str:
        return next(iter(self.comments), "")

    @property
    def comments(self) -> list[str]:
        """Its title, and then what to keep in mind when reading its answer."""
        head = takewhile(lambda line: line.startswith("#"), self.text.splitlines())
        return [line.lstrip("# ") for line in head if not _PARAMETER.match(line)]

    @property
    def parameters(self) -> dict[str, Parameter]:
        blocks = {name: self.text[start:end] for name, start, end in _values_blocks(self.text)}
        found = {}
        for name, kind, help in _PARAMETER.findall(self.text):
            if kind not in ("text", "number", *NAMED_KINDS) and "|" not in kind:
                kinds = ", ".join(("text", "number", *NAMED_KINDS))
                raise QueryError(f"The parameter {name} has the unknown kind {kind!r}. Use {kinds} or a|b|c.")
            if name not in blocks:
                raise QueryError(f"The parameter {name} needs a place in the query: VALUES ?{name} {{ default }}.")
            terms = blocks[name].strip()
            first = terms.split()[0] if terms and kind in NAMED_KINDS else terms  # A family goes by its first member.
            found[name] = Parameter(name, kind, help.strip(), re.sub(r'^\w+:|^"|"$', "", first) if terms else None)
        return found

    def caveats(self, values: Mapping[str, str]) -> list[str]:
        """What the query answers, with which settings, and what to keep in mind."""
        settings = " ".join(f"{name}={values.get(name, each.default)}" for name, each in self.parameters.items())
        return [f"{self.title} [{settings}]" if settings else self.title, *self.comments[1:]]

    def bind(self, values: Mapping[str, str], resolve: Resolve) -> str:
        """The query with these values in place of its defaults."""
        parameters = self.parameters
        for name in values.keys() - parameters.keys():
            known = f"It takes {', '.join(parameters)}." if parameters else "It takes none."
            raise UsageError(f"The query has no parameter {name!r}. {known}")
        for name, parameter in parameters.items():
            if parameter.default is None and name not in values:
                raise UsageError(f"The query needs --param {name}=VALUE. {parameter.help}".strip())
        terms = {name: parameters[name].terms(value, resolve) for name, value in values.items()}
        text = self.text
        for name, start, end in reversed(list(_values_blocks(text))):
            if name in terms:
                text = f"{text[:start]} {terms[name]} {text[end:]}"
        return text


def _values_blocks(query: str) -> Iterator[tuple[str, int, int]]:
    """The variable of each `VALUES ?name { ... }`, and where the text between its braces starts and ends."""
    tokens = lexer.tokens(query)
    for at, (word, variable, opening) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if word.keyword == "VALUES" and variable.kind == "variable" and opening.text == "{":
            closing = next((token for token in tokens[at:] if token.text == "}"), None)
            if closing:
                yield variable.text[1:], opening.end, closing.start


def names() -> list[str]:
    return sorted(path.stem for path in (ONTOLOGY / "queries").glob("*.rq"))


def load(name: str) -> Query:
    return Query((ONTOLOGY / "queries" / f"{name}.rq").read_text(encoding="utf-8"), name, is_saved=True)


def find(given: str) -> Query:
    """The query that was typed: as SPARQL, as a file's name, as a saved query's, or as - for standard input."""
    if given == "-":
        return Query(decode(sys.stdin.buffer.read(), "Standard input"))
    starts_like_sparql = len(given.split()) > 1 and lexer.operation(given) in lexer.QUERY_FORMS
    if starts_like_sparql or "{" in given or not given.strip():
        return Query(decode(given.encode(errors="surrogateescape"), "The query"))
    name = given.lower().replace("_", "-").removesuffix(".rq")
    try:
        if name in names() and not Path(given).is_file():
            return load(name)
        return Query(decode(Path(given).read_bytes(), given), given)
    except FileNotFoundError:
        raise NotFoundError(f"{given} is no query, no file and no saved query. {suggestion(name)}") from None
    except OSError as error:
        raise InputError(f"{given} is no query, and cannot be read as a file: {error.strerror}.") from error


def suggestion(name: str) -> str:
    """The saved queries that a mistyped name may mean."""
    from difflib import get_close_matches

    near = [each for each in names() if name in each] or get_close_matches(name, names())
    return f"Did you mean {' or '.join(near[:3])}?" if near else "`kg query --list` shows the saved queries."


def _literal(text: str) -> str:
    # Some engines expand \uXXXX before they parse, even after an escaped backslash. So that u is itself escaped.
    escaped = re.sub(r"(?<=\\)[uU]", lambda letter: f"\\U{ord(letter[0]):08X}", text.translate(_ESCAPES))
    return f'"{escaped}"'
