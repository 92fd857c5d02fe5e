import csv
import pickle

import pytest

import kg
from kg.errors import VocabularyError
from kg.extract import Pipeline
from kg.text import tokenize
from kg.vocabulary import load_vocabulary


def scanned(text):
    return {hit.term.id for hit in load_vocabulary().scan(tokenize(text)) if hit.strength != "hint"}


def test_every_core_technique_is_in_the_tree(shared):
    with (shared / "eval" / "core-techniques.tsv").open(encoding="utf-8") as rows:
        wanted = {row["id"] for row in csv.DictReader(rows, delimiter="\t")}
    assert {term.slug for term in load_vocabulary().terms.values() if term.core} == wanted


@pytest.mark.parametrize(
    ("name", "core"),
    [
        ("2:4 sparsity", "sparsity"),
        ("warp specialization", "warp-level-optimization"),
        ("paged attention", "kv-cache-optimization"),
    ],
)
def test_finer_techniques_roll_up(name, core):
    vocabulary = load_vocabulary()
    term = next(term for term in vocabulary.find(name) if term.kind == "technique")
    assert vocabulary.core(term.id) == [f"technique/{core}"] != [term.id]


def test_the_longest_spelling_wins():
    assert scanned("an RTX 6000 Ada") == {"hardware/rtx-6000-ada"}


@pytest.mark.parametrize("text", ["a 100 fold gain", "the ship and the cube", "sizes m/l/x", "a ray of light"])
def test_ordinary_words_are_no_spellings(text):
    assert not scanned(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("comma", [",", ";"])
def test_adding_a_card_is_one_line(tmp_path, encoding, comma):
    rows = "ID,Name,vendor,architecture,aliases\r\n\r\nzed-1,Zéd One,NVIDIA,hopper,Zed1\r\n".replace(",", comma)
    (tmp_path / "hardware.csv").write_bytes(rows.encode(encoding))
    vocabulary = load_vocabulary(tmp_path)
    findings = Pipeline(vocabulary).run(kg.Paper(abstract="We evaluate our solver on a Zed-1.")).findings
    assert [card.name for card in findings.entities("usesHardware")] == ["Zéd One"]
    assert vocabulary.fingerprint != load_vocabulary().fingerprint


def test_a_known_id_gains_aliases_and_keeps_the_rest(tmp_path):
    (tmp_path / "hardware.csv").write_text("id,aliases,power_w\nh100,Big Green,350\n", encoding="utf-8")
    (term,) = load_vocabulary(tmp_path).find("big green")
    assert (term.name, term.architecture, term.specs.power_w) == ("NVIDIA H100", "architecture/hopper", 350)


def test_all_faults_are_reported_at_once(tmp_path):
    (tmp_path / "software.csv").write_text("id,name,aliases\na,Aaa,cuBLAS\nb,Bbb,Py Torch\nb,Ccc,\n", encoding="utf-8")
    (tmp_path / "hardware.csv").write_text("id,name,architecture,year\nx,Xx,hoper,\ny,Yy,,soon\n", encoding="utf-8")
    (tmp_path / "cards.csv").write_text("id\n", encoding="utf-8")
    with pytest.raises(VocabularyError) as caught:
        load_vocabulary(tmp_path)
    for fault in (
        "'cuBLAS' is a spelling of both cuBLAS",
        "'Py Torch' is a spelling of both PyTorch",
        "line 4: the id 'b' is already used",
        "line 2: there is no architecture with the id 'hoper'",
        "line 3: year",
        "cards.csv: not a vocabulary file",
    ):
        assert fault in str(caught.value)


def test_a_circle_in_the_tree_is_refused(tmp_path):
    (tmp_path / "techniques.csv").write_text("id,name,broader\naa,Aa,bb\nbb,Bb,aa\n", encoding="utf-8")
    with pytest.raises(VocabularyError, match="broader than itself"):
        load_vocabulary(tmp_path)


def test_a_vocabulary_travels_to_workers():
    vocabulary = load_vocabulary()
    vocabulary.scan(tokenize("CUDA"))
    assert pickle.loads(pickle.dumps(vocabulary)).fingerprint == vocabulary.fingerprint


def test_the_shipped_files_pass_the_checks_that_a_librarys_own_get(tmp_path):
    (tmp_path / "software.csv").write_text("id,name\n", encoding="utf-8")
    assert load_vocabulary(tmp_path).terms == load_vocabulary().terms
