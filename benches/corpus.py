"""Benchmark inputs, made from real minutes, and the timing of whole processes."""

import csv
import datetime
import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MB = 1_000_000
ROOT = Path(__file__).resolve().parent.parent
SHINGI = Path(os.environ.get("SHINGI", ROOT / "target/release/shingi"))
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run_once(command: Command) -> Cost:
    """Wall time and peak memory of one process, which must succeed."""
    start = time.perf_counter()
    # GNU time is the parent so that the peak is the command's own, not inherited from this process.
    timed = ["/usr/bin/time", "--format=%M", *map(str, command)]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise RuntimeError(f"{command} failed: {done.stderr[-500:]}")
    return Cost(seconds, int(done.stderr.split()[-1]) / 1000)


def side_by_side(commands: dict[str, Command], rounds: int) -> dict[str, Cost]:
    """Median costs. The commands take turns, so that a busy spell weighs on all alike."""
    runs = [{name: run_once(command) for name, command in commands.items()} for _ in range(rounds)]
    return {
        name: Cost(statistics.median(run[name].seconds for run in runs), max(run[name].megabytes for run in runs))
        for name in commands
    }


def rows(*arguments: str | Path) -> list[dict[str, Any]]:
    listed = subprocess.run([SHINGI, *arguments, "--format", "jsonl"], capture_output=True, check=True)
    return [json.loads(line) for line in listed.stdout.splitlines()]


def tokyo_meetings(data: Path) -> list[dict[str, Any]]:
    files = sorted((data / "poliinfo/tokyo").glob("*.json"))
    by_file = [json.loads(path.read_text(encoding="utf-8-sig")) for path in files]
    by_file = [[meeting for meeting in meetings if len(meeting["Proceeding"]) > 1] for meetings in by_file]
    # One from each file in turn, so that any first part mixes plenaries and committees.
    return [meetings[index] for index in range(max(map(len, by_file))) for meetings in by_file if index < len(meetings)]


def endless_meetings(data: Path) -> Iterator[dict[str, Any]]:
    """The real meetings, then the same again under new dates and names."""
    meetings = tokyo_meetings(data)
    yield from meetings
    for number in range(len(meetings), 10**9):
        meeting = meetings[number % len(meetings)]
        day = datetime.date(1990, 1, 1) + datetime.timedelta(days=number)
        yield meeting | {"Date": f"{day.year}/{day.month}/{day.day}", "ProceedingTitle": f"会議{number}"}


def write_minutes(data: Path, folder: Path, size: int) -> Path:
    """A folder with `size` bytes of speech, a meeting to a file."""
    folder.mkdir(parents=True)
    written = 0
    for number, meeting in enumerate(endless_meetings(data)):
        (folder / f"{number:05}.json").write_text(json.dumps([meeting], ensure_ascii=False), encoding="utf-8")
        written += sum(len(turn["Utterance"].encode()) for turn in meeting["Proceeding"] if turn["Speaker"] != "null")
        if written >= size:
            break
    return folder


def write_text(minutes: Path, path: Path) -> Path:
    """The words that shingi analyses in `minutes`, and nothing else."""
    path.write_text("\n".join(speech["text"] for speech in rows("read", minutes)) + "\n", encoding="utf-8")
    return path


def write_budget(data: Path, path: Path, count: int = 768) -> Path:
    """Real rows without their government and year, so that every amount is ranked against all."""
    budget = json.loads((data / "poliinfo/bam/PoliInfo3_BAM-budget.json").read_text(encoding="utf-8-sig"))
    items = [item for items in [*budget["local"].values(), budget["diet"]] for item in items]
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["事業名", "予算額（千円）", "事業概要"])
        for number in range(count):
            item, copy = items[number % len(items)], number // len(items)
            table.writerow([item["budgetItem"] + (f"（第{copy}地区）" if copy else ""), 1000 + 37 * number, item["description"]])
    return path


def print_table(header: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
    for cells in [header, ["---"] * len(header), *lines]:
        print("|", " | ".join(cells), "|")
    print(flush=True)
