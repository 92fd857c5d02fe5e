"""Time and memory from 126 to 100,000 papers, as Markdown tables.

Run as: python benchmarks/scale.py SHARED FOLDER [PART...] [--beside CHECKOUT]

Libraries are kept in FOLDER and built only when they are missing, so any part can run alone. Every part leaves them
as it found them.
"""

import argparse
import gzip
import json
import shlex
import shutil
import statistics
from collections.abc import Callable
from itertools import islice
from operator import methodcaller
from pathlib import Path

from bench import Bench, Comparison
from measuring import THIS_CHECKOUT, Run, median, megabytes, row, seconds, table

WEEK, CORPUS, MEDIUM, LARGE = 100, 8_994, 10_000, 100_000
REPEATS = 7
COLD_QUERY = "cards-by-use"
PEER_PATIENCE = 10
"""CPU seconds after which a query in rdflib is given up, and counts as having taken that long."""

OLD_COMMANDS = (
    "list", "list sparse", "stats", "show h100", "show h100 --limit 8", "show vllm --limit 8", "show 0811.1081",
    "claims --vs cublas", "review", f"query {COLD_QUERY}",
)  # fmt: skip
NEW_COMMANDS = (
    "search gpu", "search '\"kernel fusion\"' h100", "claims --vs cpu --limit 30", "claims --sort largest --limit 30",
    "compare FlashInferb ThunderKittensb", "compare cublas vllm --format csv",
    "brief --on nvidia", "brief --on blackwell", "brief --on quantization", "brief --on cublas",
)  # fmt: skip
NEW_CARD = "id,name,model,vendor,architecture\nrtx-7090,NVIDIA RTX 7090,RTX 7090,NVIDIA,rubin\n"


def on_library(count: int, *arguments: object) -> Callable[[Bench], Run]:
    return lambda bench: bench.kg(*arguments, "--library", bench.library(count))


def dev_pdfs(bench: Bench) -> list[Path]:
    return sorted((bench.shared / "papers" / "dev").glob("*.pdf"))


def start(benches: list[Bench]) -> None:
    files = [benches[0].shared / "corpus" / name for name in ("daily-papers.txt", "gpu-abstracts-recent.txt")]
    work = Comparison("Work", benches)
    work.row("`kg --help`", methodcaller("kg", "--help"), repeats=REPEATS)
    work.row(
        "`kg build`, 126 abstracts",
        lambda bench: bench.kg("build", *files, "--library", bench.fresh("draft"), "--out", bench.fresh("out")),
    )


def extraction(benches: list[Bench]) -> None:
    abstracts = benches[0].papers(range(0, CORPUS, 6))
    pdfs = dev_pdfs(benches[0])
    work = Comparison("`kg extract --jobs 1`", benches)
    work.row("1,499 abstracts", methodcaller("kg", "extract", abstracts, "--jobs", 1), repeats=REPEATS)
    work.row(f"{len(pdfs)} PDFs", methodcaller("kg", "extract", *pdfs, "--jobs", 1), repeats=3)


def growth(benches: list[Bench]) -> None:
    """The same work at two sizes, of which the second is ten times the first."""
    ours = benches[0]
    work = Comparison("On one core", [ours])
    for numbers in (range(0, MEDIUM, 10), range(MEDIUM)):
        add = "add", ours.papers(numbers), "--extractors", "rules", "--jobs", 1, "--library", ours.fresh("draft")
        work.row(f"`kg add`, {len(numbers):,} abstracts by rule", methodcaller("kg", *add))
    pdfs = dev_pdfs(ours)
    for copies in (1, 10):
        size, library = f"{copies * len(pdfs)} PDFs", ours.fresh("draft")
        work.row(f"`kg add`, {size}", methodcaller("script", "full_texts", library, copies, *pdfs))
        work.row(f"`kg claims --all`, {size}", methodcaller("kg", "claims", "--all", "--library", library))
        page = ours.fresh("out") / "graph.html"
        work.row(f"`kg export graph.html`, {size}", methodcaller("kg", "export", page, "--library", library))


def index(benches: list[Bench]) -> None:
    work = Comparison("The first query after `index/` is lost", benches[:1])
    for count in (MEDIUM, LARGE):
        shutil.rmtree(benches[0].library(count) / "index", ignore_errors=True)
        work.row(f"{count:,} papers", on_library(count, "query", "ASK {}"))


def peer(benches: list[Bench]) -> None:
    """Our wording of a query is tuned for Oxigraph, so rdflib also gets the other checkout's. The quicker counts."""
    ours = benches[0]
    turtle = ours.fresh("out") / "graph.ttl"
    ours.kg("export", turtle, "--library", ours.library(MEDIUM))
    cold = median([on_library(MEDIUM, "query", COLD_QUERY)(ours) for _ in range(REPEATS)])
    wordings = (path for bench in benches for path in bench.saved_queries())
    run = ours.script("peer", PEER_PATIENCE, ours.library(MEDIUM), turtle, *wordings)
    found = json.loads(run.output)
    table(f"From a cold start, {MEDIUM:,} papers", "CPU", "Memory")
    row(f"`kg query {COLD_QUERY}`", seconds(cold.cpu), megabytes(cold))
    row("rdflib: load the Turtle file, then ask", seconds(found.pop("load") + found[COLD_QUERY][1][0]), megabytes(run))

    table("Saved query", "Rows", "kg", "rdflib", "Ratio")
    ratios = []
    for name, ((our_seconds, rows), (their_seconds, their_rows)) in found.items():
        ratios.append(their_seconds / our_seconds)
        over = "over " if their_rows is None else ""
        times = f"{our_seconds * 1000:,.1f} ms", f"{over}{their_seconds * 1000:,.0f} ms"
        row(f"`{name}`", f"{rows:,}", *times, f"{over}{ratios[-1]:.0f}")
    row(f"Median of {len(ratios)}", "", "", "", f"{statistics.median(ratios):.1f}")


def queries(benches: list[Bench]) -> None:
    times = {name: cpu for name, (cpu, _) in benches[0].warm_queries(LARGE).items()}
    table(f"Warm saved query, {LARGE:,} papers", "CPU", *["CPU beside"] * len(benches[1:]))
    for name in dict.fromkeys(["who-beats-whom", *sorted(times, key=times.__getitem__, reverse=True)[:3]]):
        rounds = [[bench.warm_queries(LARGE, name).get(name) for bench in benches] for _ in range(REPEATS)]
        spent = ([each[0] for each in runs if each] for runs in zip(*rounds, strict=True))
        row(f"`{name}`", *(seconds(statistics.median(each)) if each else "" for each in spent))
    row(f"Median of {len(times)}", seconds(statistics.median(times.values())), *[""] * len(benches[1:]))


def answers(benches: list[Bench]) -> None:
    work = Comparison(f"On {LARGE:,} papers", benches)
    for command in (*OLD_COMMANDS, *NEW_COMMANDS):
        run = on_library(LARGE, *shlex.split(command))
        work.row(f"`kg {command}`", run, beside=command in OLD_COMMANDS, repeats=REPEATS)
    work.row("`kg claims --format csv`", on_library(LARGE, "claims", "--format", "csv"))


def changes(benches: list[Bench]) -> None:
    """The same papers go into libraries of both sizes. They are no copies, which would be compared with their twins."""
    week = benches[0].fresh("week") / "week.jsonl"
    week.parent.mkdir()
    with gzip.open(benches[0].shared / "corpus" / "arxiv-efficiency.jsonl.gz", "rt", encoding="utf-8") as file:
        lines = list(islice(file, WEEK))
    week.write_text("".join(lines), encoding="utf-8")
    for count in (MEDIUM, LARGE):
        work = Comparison(f"On {count:,} papers", benches if count == LARGE else benches[:1])
        on_library(count, "follow", "nvidia", "cublas", "quantization")(benches[0])
        work.row("`kg new`, with all papers new", on_library(count, "new", "--since", "2000"), beside=False)
        work.row(f"`kg add`, {WEEK} new papers by rule", on_library(count, "add", week, "--extractors", "rules"))
        work.row("`kg new`, after those", on_library(count, "new"), beside=False)
        work.row("`kg add`, the same again", on_library(count, "add", week, "--extractors", "rules"))
        work.row("`kg remove`, those", on_library(count, "remove", *(json.loads(line)["id"] for line in lines)))
        (benches[0].library(count) / "following.txt").unlink()


def vocabulary(benches: list[Bench]) -> None:
    """On a copy, so that the change need not be undone."""

    def refresh(bench: Bench) -> Run:
        copy = shutil.copytree(bench.library(LARGE), bench.fresh("draft"))
        (copy / "vocabulary").mkdir(exist_ok=True)
        (copy / "vocabulary" / "hardware.csv").write_text(NEW_CARD, encoding="utf-8")
        return bench.kg("refresh", "--jobs", 1, "--library", copy)

    Comparison(f"On {LARGE:,} papers", benches).row("`kg refresh` after a new card in the vocabulary", refresh)


def exports(benches: list[Bench]) -> None:
    """GraphML and CSV are made as GEXF is."""

    def export(ending: str, count: int) -> Callable[[Bench], Run]:
        return lambda bench: on_library(count, "export", bench.fresh("out") / f"graph.{ending}")(bench)

    work = Comparison("`kg export`", benches)
    for ending in ("gexf", "html"):
        for count in (MEDIUM, LARGE):
            work.row(f"`.{ending}`, {count:,} papers", export(ending, count), beside=count == LARGE, repeats=3)


def upgrade(benches: list[Bench]) -> None:
    """Of a copy of the other checkout's library. Its index is rebuilt by the first query, as part `index` times."""
    if benches[1:]:
        old = benches[1].library(LARGE)
        copy = shutil.copytree(old, benches[0].fresh("draft"), ignore=shutil.ignore_patterns("index"))
        work = Comparison(f"On {LARGE:,} papers", benches[:1])
        work.row("The first command on the other's library", lambda bench: bench.kg("stats", "--library", copy))


PARTS = {
    part.__name__: part
    for part in (start, extraction, growth, index, peer, queries, answers, changes, vocabulary, exports, upgrade)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/ and papers/")
    parser.add_argument("folder", type=Path, help="where the libraries are kept")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all, unless given")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another commit, to do the same work")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    benches = [Bench(THIS_CHECKOUT, given.shared, given.folder / "this")]
    if given.beside:
        if not (given.beside / "kg" / "__init__.py").is_file():
            parser.error(f"{given.beside} is no checkout of this project")
        benches.append(Bench(given.beside.resolve(), given.shared, given.folder / "beside"))
    for bench in benches:
        bench.folder.mkdir(parents=True, exist_ok=True)
    for name in given.parts or PARTS:
        PARTS[name](benches)


if __name__ == "__main__":
    main()
