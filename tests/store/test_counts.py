"""The stored counts follow every change to the papers."""

from kg.store.folder import Folder
from kg.store.queries import claims
from tests.answers import workshop
from tests.libraries import LOOM, WEFT, build, numbered


def test_counts_follow_adding_correcting_and_removing(tmp_path):
    library = build(tmp_path / "library", WEFT, LOOM, *numbered(4))
    library.fix("reject 2401.00001 H100")
    library.remove("10.1234/loom", "2502.00003")
    with Folder(library.path).read() as database:
        for stored, counted in (
            ("SELECT * FROM use_counts", "SELECT role, entity, count(*) FROM uses GROUP BY 1, 2"),
            (
                "SELECT * FROM role_counts WHERE papers OR entities OR uses",
                "SELECT role, count(DISTINCT paper), count(DISTINCT entity), count(*) FROM uses GROUP BY 1",
            ),
        ):
            assert set(database.execute(stored)) == set(database.execute(counted)) != set()


def test_the_totals_of_figures_follow_the_papers_down_to_none(tmp_path):
    timed = workshop.Draft("timed", "Timed").says("3 ms on H100.").measurement("3 ms", 3, "ms", on="H100")
    library = workshop.add(tmp_path / "library", *workshop.earlier(), *workshop.latest(), timed)
    for paper in library.papers():
        found = {each.id: each.findings.distinct for each in library.papers()}
        relative = [claim for findings in found.values() for claim in findings.claims]
        with Folder(library.path).read() as database:
            assert claims.totals(database) == (
                len(relative),
                sum(bool(findings.claims) for findings in found.values()),
                sum(bool(claim.against) for claim in relative),
                sum(bool(claim.hardware) for claim in relative),
                sum(len(findings.measurements) for findings in found.values()),
            )
        library.remove(paper.id)
    with Folder(library.path).read() as database:
        assert claims.totals(database) == (0, 0, 0, 0, 0)
