"""The citation after a name tells which paper's system is meant."""

import pytest

from kg.graph.network import Selection
from kg.model import Reference
from tests.answers import workshop
from tests.answers.workshop import Draft
from tests.libraries import indexed

SORTER, RENDERER, USER = "2301.00001", "2302.00002", "2503.00003"
ENTRIES = [
    "A. Müller and B. Li. Sphinx: Sorting strings on a card. In SC, 2023a.",
    "C. Other. Sphinx: Rendering clouds in real time. In HPG, 2023.",
    "D. Third and E. Fourth. Sphinx: A speech recogniser for many voices. In ICASSP, 1990.",
    "Sphinx, the source code of its latest release. https://example.org/sphinx, 2024.",
]
MEANT = "SELECT ?id { ?node kg:system/kg:introducedIn/kg:id ?id }"
KNOWN = "SELECT ?id { ?system kg:knownAs ?name ; kg:introducedIn/kg:id ?id }"


def sorter(name="Sphinx"):
    draft = Draft(SORTER, "Sphinx: Sorting Strings on a Card", "2023")
    draft.fields["authors"] = ["Ada Müller", "Bo Li"]
    return draft.says(f"We present {name}, which sorts.", introduces=name)


def renderer(name="Sphinx"):
    draft = Draft(RENDERER, "Sphinx: Rendering Clouds in Real Time", "2023")
    return draft.says(f"We present {name}, which renders.", introduces=name)


def user(citation, name="Sphinx"):
    draft = Draft(USER, "Heddle: Faster Still", "2025").says("We present Heddle.", introduces="Heddle")
    draft.says(f"It is 2x faster than {name}.", comparesWith=name).claim("2x", 2, vs=name, speedup=2)
    draft.fields["references"] = [Reference(text=text, label=str(at)) for at, text in enumerate(ENTRIES, 1)]
    return draft.section("5 Evaluation").says(f"Our baseline is {name} {citation}.")


def ids(library, query):
    return [row["id"] for row in library.query(query)]


def beaten(library):

    return [rival for _, rival in library.to_networkx(selection=Selection(projection="beats")).edges]


@pytest.mark.parametrize(
    ("citation", "meant"),
    [("[1]", SORTER), ("[2, 4]", RENDERER), ("(Müller & Li, 2023a)", SORTER), ("[1–2]", None), ("[3]", None)],
)
def test_one_of_two_namesakes_is_meant(tmp_path, citation, meant):
    library = workshop.add(tmp_path / "library", sorter(), renderer(), user(citation))
    assert ids(library, MEANT) == ([meant] * 2 if meant else [])  # the link and the rival
    assert beaten(library) == [f"system/{meant}/name/sphinx" if meant else "name/sphinx"]
    taken_up = library.query(library.query_text("systems-taken-up"))
    assert [(row["introduced_in"], row["compared_with"]) for row in taken_up] == ([(meant, 1)] if meant else [])
    assert len(library.claims(vs="Sphinx").claims) == 1
    if meant:
        assert [len(library.compare(USER, each).head_to_head) for each in (SORTER, RENDERER)] == [
            each == meant for each in (SORTER, RENDERER)
        ]


@pytest.mark.parametrize(("citation", "known"), [("[1]", True), ("[4]", True), ("again", True), ("[3]", False)])
def test_a_name_cited_to_other_work_is_not_the_namesake(tmp_path, citation, known):
    library = workshop.add(tmp_path / "library", sorter(), user(citation))
    assert ids(library, KNOWN) == [SORTER] * known


@pytest.mark.parametrize(("name", "is_meant"), [("Sphinx-Sort", True), ("Sphinxx", True), ("Sphinx-2", False)])
def test_another_spelling_is_meant_but_not_another_version(tmp_path, name, is_meant):
    library = workshop.add(tmp_path / "library", sorter(name), user("[1]"))
    assert ids(library, MEANT) == [SORTER] * 2 * is_meant


def test_a_citation_tells_which_paper_introduced_a_term(tmp_path):
    library = workshop.add(tmp_path / "library", sorter("Triton"), renderer("Triton"), user("[2]", "Triton"))
    assert (ids(library, KNOWN), beaten(library)) == ([RENDERER], ["software/triton"])


def test_it_follows_later_adds_corrections_and_removals(tmp_path):
    others = [Draft(f"2505.0000{n}", f"Study {n}").says(f"On topic {n}.") for n in range(9)]
    workshop.add(tmp_path / "library", user("[1]"), renderer(), *others)
    library = workshop.add(tmp_path / "library", sorter())
    assert indexed(library) == indexed(workshop.add(tmp_path / "fresh", sorter(), renderer(), user("[1]"), *others))
    assert library.check().problems == []
    library.fix(f"reject {SORTER} Sphinx")
    assert ids(library, MEANT) == []
    library.undo(library.corrections()[0].line)
    assert ids(library, MEANT) == [SORTER] * 2
    library.remove(SORTER)
    assert ids(library, MEANT) == ids(library, KNOWN) == []
