"""The stored counts follow every change to the papers."""

from kg.store.folder import Folder
from tests.libraries import LOOM, WEFT, build, numbered


def test_counts_follow_adding_correcting_and_removing(tmp_path):
    library = build(tmp_path / "library", WEFT, LOOM, *numbered(4))
    library.fix("reject 2401.00001 H100")
    library.remove("10.1234/loom", "2502.00003")
    with Folder(library.path).read() as database:
        for stored, counted in (
            ("SELECT * FROM use_counts", "SELECT role, entity, count(*) FROM uses GROUP BY 1, 2"),
            ("SELECT * FROM role_counts WHERE papers", "SELECT role, count(DISTINCT paper) FROM uses GROUP BY 1"),
        ):
            assert set(database.execute(stored)) == set(database.execute(counted)) != set()
