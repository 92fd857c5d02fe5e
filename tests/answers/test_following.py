"""`kg follow`, and the ranking of `kg new`."""

import sys

import pytest

from kg import KgError, Library
from tests.answers import workshop
from tests.answers.workshop import CHISEL, DRILL, Draft


@pytest.fixture
def mine(tmp_path):
    """The workshop's library, to change."""
    workshop.add(tmp_path / "library", *workshop.earlier())
    return workshop.add(tmp_path / "library", *workshop.latest())


def names(answer):
    return [row.name for row in answer.following]


def reasons(answer):
    return {row.title: [each.reason for each in (row, *row.other_reasons)] for row in answer.ranked}


def test_follow_list_and_drop(kg, mine):
    where = ("--library", mine.path)
    assert "Nothing is followed" in kg("follow", *where).out
    assert "Now following Blackwell. Blackwell includes" in kg("follow", "blackwell", "fa3,CUBLAS", *where).out
    assert "You follow FlashAttention-3 already." in mine.follow("Flash Attention 3").notes
    assert [(row.name, row.papers) for row in Library(mine.path).follow().following] == [
        ("Blackwell", 2),
        ("FlashAttention-3", 1),
        ("cuBLAS", 3),
    ]
    assert kg("follow", "--drop", "FlashAttention-3", "cublas", *where).status == 0
    assert names(mine.follow()) == ["Blackwell"]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (["h100", "blackwel"], {}, "Did you mean Blackwell"),
        (["amd", "cublas"], {"drop": True}, "You do not follow 'cublas'. You follow AMD."),
        ([], {"drop": True}, "Name what to drop"),
        (["# h100"], {"force": True}, "no name"),
        (["\x1b[2J"], {"force": True}, "no name"),
    ],
)
def test_a_mistake_changes_nothing(mine, given, options, message):
    mine.follow("amd")
    with pytest.raises(KgError, match=message):
        mine.follow(given, **options)
    assert names(mine.follow()) == ["AMD"]


def test_the_file_may_be_edited_and_keeps_its_comments(mine):
    file = mine.path / "following.txt"
    file.write_bytes("\ufeff# For the H100 port\r\n  cublas \r\n\r\ntriton".encode())
    assert names(mine.follow("h100")) == ["cuBLAS", "Triton", "NVIDIA H100"]
    mine.follow("triton", drop=True)
    assert file.read_text().splitlines() == ["# For the H100 port", "cublas", "", "h100"]


def test_following_survives_a_build_a_refresh_and_a_merge(kg, mine, tmp_path, monkeypatch):
    mine.follow("Bellows", "Chisel", "h100")
    mine.merge("Bellows", "Chisel")
    assert names(mine.follow()) == ["Chisel", "NVIDIA H100"]
    assert "which you follow" in mine.new().ranked[0].reason
    assert names(mine.follow("Bellows", drop=True)) == ["NVIDIA H100"]
    (tmp_path / "more.jsonl").write_text('{"title": "More", "abstract": "We run our kernels on an H100."}')
    monkeypatch.chdir(tmp_path)
    built = kg("build", ".", "--extractors", "rules", "--jobs", "1", "--library", mine.path)
    assert built.status == 0 and "Read 1 paper" in built.out
    mine.refresh(everything=True, extractors="rules", jobs=1)
    assert names(mine.follow()) == ["NVIDIA H100"]


@pytest.mark.parametrize(
    ("followed", "paper", "reason"),
    [
        ("bellows", CHISEL, "beats Bellows, which you follow, on a B200"),
        ("cublas", DRILL, "falls behind cuBLAS, which you follow"),
        ("flashattention", CHISEL, "falls behind FlashAttention-3 (you follow FlashAttention), on an MI300X"),
        ("amd", CHISEL, "falls behind FlashAttention-3 on an MI300X (you follow AMD)"),
        ("rtx 5090", DRILL, "beats A100 on an RTX 5090, which you follow"),
        ("fp4", CHISEL, "uses NVFP4 (you follow FP4)"),
        ("triton", CHISEL, "builds on Triton, which you follow"),
        ("h100", DRILL, "mentions H100, which you follow"),
        ("own an", DRILL, "says “own an”, which you follow"),
    ],
)
def test_what_is_followed_comes_first_with_its_reason(mine, followed, paper, reason):
    mine.follow(followed, force=True)
    first = mine.new().ranked[0]
    assert (first.paper, first.reason) == (paper, reason)
    assert first.quote in first.sentence and first.sentence in mine.paper(paper).paper.abstract


def test_with_nothing_followed_new_cards_new_rivals_and_whole_rows_lead(mine):
    def beating(name, rival, card, value):
        draft = Draft(name, name).says(f"It is {value}x of {rival} on {card}.", comparesWith=rival, usesHardware=card)
        return draft.claim(f"{value}x", value, vs=rival, on=card)

    plain = Draft("plain", "A Plain One", "2030").says("It uses tiling.", usesTechnique="tiling")
    drafts = (
        beating("row", "cuBLAS", "A100", 90),
        beating("rival", "MAGMA", "A100", 3),
        beating("card", "cuBLAS", "L4", 2),
    )
    answer = workshop.add(mine.path, plain, *drafts).new()
    assert list(reasons(answer).items()) == [
        ("card", ["runs on L4, new to the library", "beats cuBLAS on an L4"]),
        ("rival", ["beats MAGMA, new as a rival, on an A100"]),
        ("row", ["beats cuBLAS on an A100"]),
    ]
    assert len(answer.papers) == 4


def test_followed_names_take_turns(mine):
    def beating(number):
        draft = Draft(str(number), f"Kernel {number}").says(f"It is {number}x of cuBLAS.", comparesWith="cuBLAS")
        return draft.claim(f"{number}x", number, vs="cuBLAS")

    tiled = Draft("tiled", "Tiled").says("It is written in Triton.", usesFramework="Triton")
    mine.follow("cublas", "triton")
    answer = workshop.add(mine.path, *map(beating, range(2, 9)), tiled).new(limit=3)
    assert [row.title for row in answer.ranked] == ["Kernel 2", "Tiled", "Kernel 3"]
    assert "New papers on what you follow: cuBLAS 7, Triton 1." in answer.notes


def test_the_week_fits_a_screen_and_the_rest_is_one_flag_away(kg, mine, monkeypatch):
    drafts = [
        Draft(str(n), f"Paper {n}").says(
            f"It beats Rival{n} on an H100.", comparesWith=f"Rival{n}", usesHardware="H100"
        )
        for n in range(100)
    ]
    where = ("--library", workshop.add(mine.path, *drafts).path)
    week = kg("new", *where).out
    assert "Read these first (5 of 100)" in week and len(week.splitlines()) <= 30 and "--all" in week
    everything = kg("new", "--all", *where).out
    assert "Papers (100)" in everything and everything == kg("new", "--limit", "0", *where).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("COLUMNS", "80")
    assert len(kg("new", *where).out.splitlines()) < 24
