"""Adding the corpus; then adding, searching and serving at 100 MB and 1 GB. Needs about 4 GB of disk."""

import random
import re
import shutil
import statistics
import subprocess
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from corpus import MB, SHINGI, print_table, rows, run_once, write_budget, write_minutes

T = TypeVar("T")


def milliseconds(action: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    def timed(item: T) -> float:
        start = time.perf_counter()
        action(item)
        return 1000 * (time.perf_counter() - start)

    return [timed(item) for item in inputs]


def queries(speeches: list[dict[str, str]]) -> list[list[str]]:
    """300 seeded queries: words as often as they are spoken, single characters, and filters."""
    draw = random.Random(1)
    words = re.findall("[一-龥ァ-ー]{2,8}", "。".join(speech["text"] for speech in speeches))
    speakers = sorted({speech["speaker"] for speech in speeches if speech["speaker"]})
    shapes: list[Callable[[], list[str]]] = [
        lambda: [draw.choice(words)],
        lambda: [draw.choice(words), draw.choice(words)],
        lambda: [draw.choice(draw.choice(speeches)["text"].strip())],
        lambda: [draw.choice(words), "--speaker", draw.choice(speakers)],
        lambda: [draw.choice(words), "--min-yen", "1億円", "--from", "2000-01-01"],
    ]
    return [shape() for shape in shapes for _ in range(60)]


def time_pages(archive: Path) -> dict[str, float]:
    """The slowest of up to three pages under each route that the app links to."""
    with subprocess.Popen([SHINGI, "serve", "--archive", archive, "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert server.stdout
            base = re.findall(r"http://[\d.:]+", server.stdout.readline())[0]
            quote = urllib.parse.quote
            waiting = ["/", f"/search?q={quote('予算')}", f"/ask?q={quote('豊洲市場の地下水の対策は')}", f"/verify?q={quote('都は新銀行東京に400億円を追加出資した')}"]
            times: dict[str, dict[str, float]] = {}
            for path in waiting:
                parts = urllib.parse.urlsplit(path).path.split("/")
                route = times.setdefault("/".join(parts[:2] + ["…"] * (len(parts) > 2)), {})
                if path not in route and len(route) < 3:
                    pages: list[str] = []
                    route[path] = statistics.median(milliseconds(lambda url: pages.append(urllib.request.urlopen(url).read().decode()), [base + path] * 3))
                    links = re.findall(r'<a [^>]*href="(/[^"#]*)', pages[0])
                    waiting += [link.replace("&#38;", "&") for link in links if not re.search("csv|json|xlsx|export|training", link)]
            return {route: max(pages.values()) for route, pages in times.items()}
        finally:
            server.terminate()


def add_corpus(data: Path, scratch: Path) -> None:
    """Real minutes of three assemblies, with the national budgets."""
    minutes, archive = scratch / "corpus", scratch / "corpus-archive"
    for name in ("kiryu", "shinagawa", "diet"):
        shutil.unpack_archive(data / f"corpus/{name}.tar.xz", minutes)
    for budget in (data / "corpus").glob("national-budget-*.csv"):
        shutil.copy(budget, minutes)
    adding = run_once([SHINGI, "archive", "add", minutes, "--government", "国", "--archive", archive])
    given, stored = (sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / MB for folder in (minutes, archive))
    meetings = len(rows("archive", "list", "--archive", archive))
    print(f"The corpus, {meetings:,} meetings in {given:.0f} MB, is added at {given / adding.seconds:.1f} MB/s in {adding.megabytes:.0f} MB of memory, and takes {stored / given:.1f} times its size.\n")
    for folder in (minutes, archive):
        shutil.rmtree(folder)


def main(data: Path, scratch: Path) -> None:
    add_corpus(data, scratch)
    budget = write_budget(data, scratch / "budget.csv")
    asked = queries(rows("read", write_minutes(data, scratch / "sample", 10 * MB)))
    columns: list[dict[str, str]] = []
    for size in (100, 1000):
        minutes, archive = write_minutes(data, scratch / "minutes", size * MB), scratch / "archive"
        subprocess.run([SHINGI, "archive", "add", "--budget", budget, "--government", "東京都", "--year", "2020", "--archive", archive], capture_output=True, check=True)
        adding = run_once([SHINGI, "archive", "add", minutes, "--archive", archive])
        again = run_once([SHINGI, "archive", "add", minutes, "--archive", archive])
        searches = milliseconds(lambda query: subprocess.run([SHINGI, "search", *query, "--archive", archive], capture_output=True, check=True), asked)
        columns.append({
            "Meetings": f"{len(rows('archive', 'list', '--archive', archive)):,}",
            "Adding (MB/s)": f"{size / adding.seconds:.1f}",
            "Peak memory while adding (MB)": f"{adding.megabytes:.0f}",
            "Adding the same again (s)": f"{again.seconds:.1f}",
            "Size on disk (MB)": f"{sum(file.stat().st_size for file in archive.iterdir()) / MB:,.0f}",
            "`search`, median (ms)": f"{statistics.median(searches):.0f}",
            "`search`, 95th percentile (ms)": f"{statistics.quantiles(searches, n=20)[-1]:.0f}",
            **{f"Page `{route}` (ms)": f"{slowest:.0f}" for route, slowest in time_pages(archive).items()},
        })
        for folder in (minutes, archive):
            shutil.rmtree(folder)
    print_table(["Figure", "100 MB", "1 GB"], [[name, *(column.get(name, "") for column in columns)] for name in columns[-1]])
