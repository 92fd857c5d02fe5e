"""The formats, and how a file's is recognised. A new format is a reader module and a line in `FORMATS`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from kg.errors import UsageError
from kg.sources.documents import html, latex, markdown, pdf, plain_text, whole_paper
from kg.sources.fields import Record
from kg.sources.records import bibtex, csv_file, json_file, tagged, text_exports, xlsx_file, xml_feed
from kg.sources.source import Source, Unreadable


@dataclass(frozen=True)
class Format:
    read: Callable[[Source], Iterator[Record]]
    recognises: Callable[[Source], bool] = lambda source: False
    suffixes: tuple[str, ...] = ()
    """For content that no format recognises, which is most often a damaged file of the kind that its name says."""
    binary: bool = False


def _tagged(name: str, *suffixes: str) -> Format:
    return Format(tagged.DIALECTS[name].read, tagged.DIALECTS[name].recognises, suffixes)


# In the order in which they are tried: the surest signs first.
FORMATS = {
    "pdf": Format(pdf.read, pdf.recognises, (".pdf",), binary=True),
    "latex": Format(latex.read, latex.recognises, latex.SUFFIXES, binary=True),
    "xlsx": Format(xlsx_file.read, xlsx_file.recognises, (".xlsx", ".xlsm"), binary=True),
    "html": Format(html.read, html.recognises, html.SUFFIXES),
    "xml": Format(xml_feed.read, xml_feed.recognises, (".xml", ".atom", ".rss")),
    "json": Format(json_file.read, json_file.recognises, (".json", ".jsonl", ".ndjson")),
    "csv": Format(csv_file.read, csv_file.recognises, (".csv", ".tsv", ".tab")),
    "bibtex": Format(bibtex.read, bibtex.recognises, (".bib", ".bibtex")),
    "ris": _tagged("ris", ".ris"),
    "pubmed": _tagged("pubmed", ".nbib"),
    "wos": _tagged("wos", ".ciw"),
    "endnote": _tagged("endnote", ".enw"),
    "refworks": _tagged("refworks"),
    "printout": Format(text_exports.read, text_exports.recognises),
    "paper": Format(whole_paper.read, whole_paper.recognises),
    "markdown": Format(markdown.read, markdown.recognises, (".md", ".markdown")),
    "text": Format(plain_text.read, suffixes=(".txt", ".text", "")),
    "lines": Format(plain_text.read_lines),
    "paragraphs": Format(plain_text.read_paragraphs),
}
SUFFIXES = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx, CSV or PDF, with no password",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "an archive. Unpack it first",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image. Give the paper's PDF or text",
    rb"PAR1": "a Parquet file. Export it as CSV or JSON Lines",
    rb"SQLite format 3": "a database. Export its papers as BibTeX, RIS or CSV",
    rb"\{\\rtf": "rich text. Save it as plain text",
    rb"From: <Saved by|bplist00.{1,40}WebMainResource": "a browser's web archive. Save the page as HTML only",
    rb"%auto-ignore": "arXiv's stand-in for a source that was withdrawn or never given. Give the paper's PDF",
    rb"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull` to get the file",
}


def format_named(name: str) -> Format:
    key = name.lower().lstrip(".")
    if format := FORMATS.get(key) or SUFFIXES.get(f".{key}"):
        return format
    raise UsageError(f"There is no input format {name!r}. The formats are {', '.join(FORMATS)}.")


def recognise(source: Source) -> Format:
    for signature, description in _NOT_READ.items():
        if re.match(signature, source.head_bytes, re.S):
            raise Unreadable(f"this is {description}.")
    is_text = _is_text(source)
    for format in FORMATS.values():
        if (is_text or format.binary) and format.recognises(source):
            return format
    format = SUFFIXES.get(source.suffix, FORMATS["text"])
    if not (is_text or format.binary):
        raise Unreadable(
            "this is binary data, or text in an unknown encoding. Save it as UTF-8, or name it with --encoding."
        )
    return format


def _is_text(source: Source) -> bool:
    """Text pasted from a PDF has the odd control character; other data has many, or bytes that decode to nothing."""
    sample = source.head_as_decoded[:8192]
    controls, undecoded = len(_CONTROL.findall(sample)), sample.count("\ufffd")
    return controls <= max(2, len(sample) / 20) and undecoded <= max(2, len(sample) / 5)
