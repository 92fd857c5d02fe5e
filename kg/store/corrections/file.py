"""The corrections file: one correction a line, so that it reads, diffs and merges well."""

import re
from pathlib import Path

from kg.errors import InputError
from kg.files import decode, write_atomically
from kg.store.corrections.kinds import CORRECTABLE, KINDS, Correction, CorrectionError

_HEADER = f"""\
# Corrections to this library, applied from top to bottom. `kg fix` adds lines here, and so may you.
# Delete a line to undo it. Put "double quotes" around anything with a space.
#
#   reject        PAPER THING [relation=RELATION] [quote=WORDS]
#   link          PAPER RELATION THING [quote=WORDS] [gpus=] [version=]
#   claim         PAPER FIGURE [quote=WORDS] [was=READING]
#                 {" ".join(f"[{key}=]" for key in CORRECTABLE)}
#   reject-claim  PAPER FIGURE [quote=WORDS]
#   merge-names   NAME INTO
#   merge-papers  PAPER OTHER
#   distinct-names   NAME OTHER
#   distinct-papers  PAPER OTHER

"""
_WORD = re.compile(r'\s*(?:(#.*)|(?:([a-z]+)=)?(?:"((?:[^"\\]|\\.)*)"|“([^”]*)”|([^\s"“]+))(?=\s|$))')
_BARE = re.compile(r'[^\s"“#=\\][^\s"“=\\]*')
_LISTS = [key for key, field in CORRECTABLE.items() if field.holds_entities]
_LINE_END = re.compile(r"\r\n?|\n")


def parse(content: bytes, path: Path) -> dict[int, Correction]:
    """The corrections by line number. All faults are reported at once, and a file with one is not used."""
    try:
        text = decode(content, path)
    except InputError as error:
        raise CorrectionError(str(error)) from None
    corrections, faults = {}, []
    for number, line in enumerate(_LINE_END.split(text), 1):
        try:
            if correction := parse_line(line):
                corrections[number] = correction
        except CorrectionError as error:
            faults.append(f"{path}, line {number}: {error}")
    if faults:
        raise CorrectionError("\n  ".join(["Put these corrections right, or start their lines with #:", *faults]))
    return corrections


def parse_line(line: str) -> Correction | None:
    words, named = _split(line.strip())
    if not words and not named:
        return None
    kind = KINDS.get(words[0].lower()) if words else None
    if not kind:
        raise CorrectionError(f"A line starts with one of {', '.join(KINDS)}.")
    if len(words) - 1 != len(kind.positional):
        usage = " ".join(kind.positional).upper()
        raise CorrectionError(f'Write `{kind.verb} {usage}`, with "double quotes" around anything with a space.')
    fields: dict[str, object] = dict(zip(kind.positional, words[1:], strict=True))
    allowed = [name for name in kind.model_fields if name not in kind.positional]
    for name, values in named.items():
        if name not in allowed:
            raise CorrectionError(f"`{kind.verb}` takes no {name}=. It takes {', '.join(allowed) or 'nothing more'}.")
        if len(values) > 1 and name not in _LISTS:
            raise CorrectionError(f"{name}= is given twice.")
        fields[name] = values if name in _LISTS else values[0]
    return kind.of(**fields)


def _split(line: str) -> tuple[list[str], dict[str, list[str]]]:
    words: list[str] = []
    named: dict[str, list[str]] = {}
    at = 0
    while at < len(line):
        found = _WORD.match(line, at)
        if not found:
            raise CorrectionError(f"A quotation mark is unpaired, or lacks a space beside it, in: {line[at:].strip()}")
        comment, name, quoted, curly, bare = found.groups()
        if not comment:
            # Any other backslash stays, so that LaTeX can be pasted.
            value = bare or curly or re.sub(r'\\(["\\])', r"\1", quoted or "")
            (named.setdefault(name, []) if name else words).append(value)
        at = found.end()
    return words, named


def format_line(correction: Correction) -> str:
    fields = correction.model_dump(exclude_none=True)
    words = [correction.verb, *(_quoted(fields.pop(name)) for name in correction.positional)]
    for name, value in fields.items():
        words += (f"{name}={_quoted(each)}" for each in (value if isinstance(value, tuple) else [value]))
    return " ".join(words)


def _quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if _BARE.fullmatch(text) else '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def append(path: Path, content: bytes, correction: Correction, comment: str = "") -> None:
    """Add a line to a file that holds `content`. The user's own lines and comments stay as they are."""
    text = decode(content) or _HEADER
    newline = "\r\n" if "\r\n" in text else "\n"
    line = format_line(correction) + (f"  # {' '.join(comment.split())}" if comment else "")
    write_atomically(path, text + ("" if text.endswith("\n") else newline) + line + newline)


def remove(path: Path, content: bytes, number: int) -> None:
    text = decode(content)
    lines = _LINE_END.split(text)
    del lines[number - 1]
    write_atomically(path, ("\r\n" if "\r\n" in text else "\n").join(lines))
