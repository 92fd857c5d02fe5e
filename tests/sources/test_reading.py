"""Files, folders and pipes, however they were saved; and the limits."""

import gzip
import io
import json
import random
import sys
import zipfile
from itertools import chain, repeat

import pytest

from kg.errors import InputError, UsageError
from kg.sources import limits, read, source
from tests.sources.samples import ABSTRACTS, FILES, PAIRS, TITLES

SAVED = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "doubled cr": lambda text: text.replace("\n", "\r\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: f"\n\n{text}\n\n\x1a".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def pairs(papers):
    return [(paper.title, paper.abstract) for paper in papers]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("format", FILES)
def test_every_format_is_recognised_by_content_however_saved(load, format, saved):
    reading = load(SAVED[saved](FILES[format]))
    assert (pairs(reading.papers), reading.refused) == (PAIRS, [])


@pytest.mark.parametrize("format", FILES)
def test_records_may_straddle_chunks(load, monkeypatch, format):
    sizes = chain([400], repeat(7))  # The first block must be long enough to show the format.
    whole = source._Input.read
    monkeypatch.setattr(source._Input, "read", lambda self, size: whole(self, min(size, next(sizes))))
    reading = load(SAVED["crlf"](FILES[format]))
    assert (pairs(reading.papers), reading.refused) == (PAIRS, [])


def test_content_outweighs_a_wrong_extension(load):
    assert pairs(load(FILES["ris"], "export.csv").papers) == PAIRS


def test_a_guessed_encoding_is_reported(load):
    assert "Windows-1252" in load(FILES["csv"].encode("cp1252")).notes


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late_in_a_big_file(load, encoding):
    text = "Title,Abstract\n" + f"T,{'We tile. ' * 1000}\n" * 40 + "Café,It is 2× faster."
    assert pairs(load(text.encode(encoding), match="faster").papers) == [("Café", "It is 2× faster.")]


@pytest.mark.parametrize("shift", range(3))
def test_a_block_may_end_inside_a_character(load, shift):
    text = "Title,Abstract\n" + "x" * shift + f"T,{'快' * 20_000}\n" * 5
    assert load(text).values("abstract") == ["快" * 20_000] * 5


@pytest.mark.parametrize(("encoding", "title"), [("cp1251", "Ядра"), ("gb18030", "内核"), ("utf-16-le", "Kernels")])
def test_another_encoding_is_named_with_the_option(load, encoding, title):
    content = f"Title,Abstract\n{title},We tile.\n".encode(encoding)
    assert any("--encoding" in notice.message for notice in load(content).notices)
    reading = load(content, encoding=encoding)
    assert (reading.paper.title, reading.notices) == (title, [])


def test_damaged_utf8_is_refused_rather_than_garbled(load):
    reading = load(FILES["csv"].encode() + b"Caf\xe9,We tile.\n")
    assert (reading.papers, reading.refusal.line) == ([], 5)
    assert "--encoding" in reading.refusal.message


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(FILES["bibtex"].encode()))))
    assert [(paper.title, paper.source) for paper in read("-")] == [(title, "stdin") for title in TITLES]


def test_a_folder_is_read_in_order_and_says_what_it_skipped(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("b.txt", "a.txt", "more/c.txt", ".hidden.txt", "~$lock.xlsx", "plot.png"):
        (tmp_path / name).write_text(ABSTRACTS[0], encoding="utf-8")
    notices = []
    assert [paper.source for paper in read(tmp_path, report=notices.append)] == ["a.txt", "b.txt", "c.txt"]
    assert [(notice.level, "plot.png" in notice.message) for notice in notices] == [("note", True)]


def test_without_a_report_the_good_records_come_before_the_error(tmp_path):
    path = tmp_path / "papers.jsonl"
    path.write_text(FILES["json lines"].replace("\n", "\n{broken\n", 1), encoding="utf-8")
    papers = []
    with pytest.raises(InputError, match=r"papers\.jsonl, line 2: not valid JSON"):
        papers.extend(read(path))
    assert pairs(papers) == PAIRS


@pytest.mark.parametrize(("name", "advice"), [("absent.txt", "no such file"), ("arXiv:2401.01234", "kg fetch arxiv")])
def test_a_missing_file(tmp_path, name, advice):
    with pytest.raises(InputError, match=advice):
        list(read(tmp_path / name))


def test_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        list(read(tmp_path))


def zipped(name, content="x"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (random.Random(1).randbytes(3000), "binary"),
        (b"\x89PNG\r\n", "image"),
        (b"<!DOCTYPE html><p>Sign in to read this paper.</p>", "web page"),
        (b"From: <Saved by Blink>\r\nSubject: Loom", "web archive"),
        (b"%auto-ignore\nThis paper has been withdrawn.", "withdrawn"),
        (b"{\\rtf1 We run on an A100.}", "rich text"),
        (b"\x1f\x8bnot gzip", "gzip"),
        (b"<?xml version='1.0'?><svg/>", "<svg>"),
        (zipped("word/document.xml"), "Word"),
        (zipped("papers.bib"), "Unpack"),
        (zipped("xl/workbook.xml"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_of_papers_is_named(load, content, cause):
    reading = load(content)
    assert not reading.papers
    assert cause in reading.refusal.message


def test_a_gzip_cut_short_is_refused(load):
    assert "cut short" in load(gzip.compress(FILES["csv"].encode())[:-6]).refusal.message


@pytest.mark.parametrize(
    "options", [{"format": "docx"}, {"match": "("}, {"columns": {"colour": "Red"}}, {"encoding": "zip"}]
)
def test_wrong_arguments_fail_at_the_call(options):
    with pytest.raises(UsageError):
        read("absent.txt", **options)


def test_match_sees_through_case_and_wraps_and_reads_categories(load):
    records = [{"abstract": "We use an RTX\n4090."}, {"title": "Stars"}, {"title": "Queues", "categories": "cs.DC"}]
    reading = load("\n".join(map(json.dumps, records)), match=r"rtx 4090|cs\.DC")
    assert reading.values("title") == [None, "Queues"]
    assert "2 of 3 records match" in reading.notes


def test_titles_alone_are_papers_and_are_counted(load):
    reading = load('{"title": "A"}\n{"title": "B", "abstract": "[No abstract available]"}\n{"abstract": "We do."}')
    assert reading.values("abstract") == [None, None, "We do."]
    assert "2 of 3 records had no abstract" in reading.notes


@pytest.mark.parametrize("format", ["json lines", "csv", "ris", "labelled text", "bibtex"])
def test_big_input_streams(monkeypatch, format):
    stream = io.BytesIO(FILES[format].encode() * 20_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert next(read("-")).title == TITLES[0]
    assert stream.tell() < len(stream.getvalue()) / 5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: json.dumps({"abstract": "word " * 30_000}), "over the limit of 100,000"),
        (lambda: '{"a":' * 100_000, "nested deeper than Python's parser"),
        (lambda: "<feed>" + "<a>" * 200, "nested"),
        (lambda: "@misc{k,\ntitle = " + "{" * 200 + "}" * 201, "nested"),
        (lambda: '<!DOCTYPE feed [<!ENTITY a "aaaa">]><feed>&a;</feed>', "entities"),
        (lambda: gzip.compress(b'{"data": []}' + b" " * 40 * limits.MB), "times its size"),
        (lambda: zipped("xl/workbook.xml", b" " * 40 * limits.MB), "times its size"),
    ],
)
def test_past_a_limit_is_a_clear_refusal(load, content, cause):
    reading = load(content())
    assert not reading.papers
    assert cause in reading.refusal.message


@pytest.mark.parametrize(
    ("content", "limit", "named"),
    [
        ("word " * 300, "RECORD_CHARACTERS", "one line"),
        ("some words\n" * 300, "RECORD_CHARACTERS", "one paragraph"),
        ("@misc{k,\n" + "note = {x},\n" * 300, "RECORD_CHARACTERS", "one entry"),
        ("TY  - JOUR\nTI  - T\nPY  - 2024\n" + "KW  - x\n" * 300 + "ER  -", "RECORD_CHARACTERS", "one record"),
        (FILES["markdown"] * 9, "DOCUMENT_CHARACTERS", "the file"),
        (f"[{json.dumps({'title': 'T ' * 600})}]", "JSON_CHARACTERS", "the file"),
    ],
    ids=["line", "paragraph", "bibtex", "ris", "markdown", "json"],
)
def test_a_refusal_names_the_limit_that_was_hit(load, monkeypatch, content, limit, named):
    monkeypatch.setattr(limits, limit, 1000)
    assert load(content).refusal.message.startswith(f"{named} is over the limit of 1,000 characters")


def test_the_rest_of_a_cell_over_the_limit_is_not_read_as_rows(load):
    cell = ("word " * 200 + "\n") * (limits.RECORD_CHARACTERS // 990)
    reading = load(f'Title,Abstract\nA,We tile.\nB,"{cell}"\n')
    assert "one cell is over the limit of 16,000,000" in reading.refusal.message
    assert (reading.values("title"), reading.refusal.line) == (["A"], 3)


def test_a_flood_of_bad_records_is_summed_up(load):
    reading = load(FILES["json lines"] + "oops\n" * 500)
    assert len(reading.refused) == limits.REFUSALS_SHOWN + 1
    assert reading.refused[-1].message.startswith("450 more")
