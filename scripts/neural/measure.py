"""Trains, runs and scores the neural methods on left-out meetings, with $SHINGI on the data in $DATA.

Each fold's run and times are kept in --work, and are not made again. Set $UNIDIC for official ROUGE.
"""

import argparse
import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

SHINGI, DATA = os.environ["SHINGI"], Path(os.environ["DATA"]) / "poliinfo"
Row = dict[str, Any]
Folds = list[tuple[list[list[Row]], list[list[Row]]]]


@dataclass
class Experiment:
    task: str
    method: str
    settings: tuple[str, ...] = ()
    encoder: str | None = None
    model_labels: bool = False

    @property
    def name(self) -> str:
        return " ".join([self.task, self.method, *self.settings, *["on model labels"] * self.model_labels])


def experiments(encoder: str) -> Iterator[Experiment]:
    yield from (Experiment("summarize", "ksu", (f"variant=KSU-0{run}",)) for run in range(1, 7))
    yield Experiment("qa", "akbl", (), "scratch")
    yield from (Experiment("verify", "akbl", (f"augment={way}",), encoder) for way in ("none", "fakes"))
    yield Experiment("stance", "akbl", (), encoder)
    yield from (Experiment("bam", "jrird", (f"candidates={count}",), encoder) for count in (20, 0))
    yield from (Experiment("bam", "jrird", (f"variant={name}", "links=false"), encoder) for name in ("masked", "long"))
    yield Experiment("bam", "ibrk", ("condition=9",), encoder)
    yield from (Experiment("bam", "ibrk", (f"condition={number}", "links=false")) for number in range(1, 9))
    yield Experiment("bam", "ibrk", ("epochs=8", "links=false"), model_labels=True)
    yield Experiment("bam", "jrird", ("epochs=3", "links=false"), encoder, model_labels=True)
    yield from (
        Experiment("classify", "ksu", (f"relevance=Re{r}", f"stance=St{s}")) for r in (1, 2) for s in (1, 2, 3, 4)
    )
    yield from (Experiment(task, "default") for task in ("summarize", "qa", "verify", "classify"))


def read(name: str | Path) -> Any:
    return json.loads((DATA / name).read_text(encoding="utf-8-sig"))


def split(files: list[list[Row]], tests: list[Callable[[Row], bool]]) -> Folds:
    """For each test, the rows of each file that fail it, to train on, and those that pass it."""
    return [
        ([[r for r in f if not test(r)] for f in files], [[r for r in f if test(r)] for f in files]) for test in tests
    ]


def model_labelled_fold(work: Path) -> Folds:
    """Trains on the model-labelled roles of other real meetings, and tests on all the gold."""
    if not (work / "roles").exists():
        subprocess.run([sys.executable, "-B", Path(__file__).parents[1] / "money/labelled.py", work], check=True)
    paths = [path for path in sorted((work / "roles").resolve().iterdir()) if not re.match("fiction|mblink", path.name)]
    return [([read(path)["local"] for path in paths], [read("bam/minutes-2019-gold.json")["local"]])]


@cache
def folds(task: str) -> Folds:
    def each(rows: list[Row], key: Callable[[Row], Any]) -> Folds:
        return split([rows], [lambda row, left=left: key(row) == left for left in sorted({key(row) for row in rows})])

    if task == "bam":
        return each(read("bam/minutes-2019-gold.json")["local"], lambda row: (row["localGovernmentCode"], row["date"]))
    if task == "stance":
        with (DATA / "stance/sample-gold.csv").open(encoding="utf-8-sig", newline="") as file:
            return each(list(csv.DictReader(file)), lambda row: row["assembly"])
    if task == "summarize":
        return split(
            [read("summarize/Summarization-FormalRun-Training.json")], [lambda row: "第３回" in row["Meeting"]]
        )
    if task == "classify":
        files = [read(path) for path in sorted((DATA / "classify").glob("*.json"))]
        return split(files, [lambda row: zlib.crc32(row["Utterance"].encode()) % 5 == 0])
    answers = read("verify/st2_cy1_train.json")
    if task == "verify":
        return each(
            answers, lambda row: "before" if row["Date"] < "2020" else "first" if row["Date"] < "2020-05" else "later"
        )
    questions = read("qa/questions-2020-gold.json")
    tested = {row["Meeting"] for row in questions}
    with_passages = [row for row in answers if row["PredictedClass"] and row["Meeting"] not in tested]
    return [([read("qa/summaries-2001-2019.json"), with_passages], [questions])]


def write(task: str, files: list[list[Row]], folder: Path, name: str) -> list[Path]:
    paths = [folder / f"{name}-{index}" for index in range(len(files))]
    for path, rows in zip(paths, files):
        if task == "stance":
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
        else:
            path.write_text(json.dumps({"local": rows, "diet": []} if task == "bam" else rows))
    return paths


def shingi(verb: str, experiment: Experiment, *args: str | Path) -> tuple[str, float]:
    """The output and the seconds of one `shingi task` command."""
    context = {
        "bam": ["--budget", DATA / "bam/PoliInfo3_BAM-budget.json"],
        "qa": ["--minutes", DATA / "tokyo/utterances_tokyo_proceeding2020_withURL.json"],
    }
    command = [
        SHINGI,
        "task",
        verb,
        experiment.task,
        "--method",
        experiment.method,
        *context.get(experiment.task, []),
        *args,
    ]
    started = time.monotonic()
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout, time.monotonic() - started


def run_fold(
    experiment: Experiment, train: list[list[Row]], test: list[list[Row]], flags: list[str], kept: Path
) -> Row:
    if not kept.exists():
        with tempfile.TemporaryDirectory() as name:
            task, folder = experiment.task, Path(name)
            flags = [*flags, "--model", str(folder / "model"), *(f"--set={setting}" for setting in experiment.settings)]
            encoder = ["--encoder", experiment.encoder] if experiment.encoder else []
            _, training = shingi("train", experiment, "--input", *write(task, train, folder, "train"), *flags, *encoder)
            # Annotators' files repeat the same sentences, which are answered once.
            once = (
                {(row["ID"], row["Utterance"]): row for rows in test for row in rows}.values()
                if task == "classify"
                else test[0]
            )
            [questions] = write(task, [list(once)], folder, "test")
            _, running = shingi("run", experiment, "--input", questions, "--output", folder / "run", *flags)
            text = (folder / "run").read_text(encoding="utf-8-sig")
            rows = list(csv.DictReader(io.StringIO(text))) if task == "stance" else json.loads(text)
            kept.write_text(
                json.dumps({"rows": rows["local"] if task == "bam" else rows, "train": training, "run": running})
            )
    return json.loads(kept.read_text())


def report(experiment: Experiment, parts: Folds, runs: list[Row]) -> str:
    with tempfile.TemporaryDirectory() as name:
        [run] = write(experiment.task, [[row for run in runs for row in run["rows"]]], Path(name), "run")
        gold = write(experiment.task, [rows for _, test in parts for rows in test], Path(name), "gold")
        official = "UNIDIC" in os.environ and experiment.task in ("summarize", "qa")
        unidic = [f"--set=unidic={os.environ['UNIDIC']}"] if official else []
        score, _ = shingi("score", experiment, "--input", run, "--gold", *gold, "--format", "json", *unidic)
    figures = "".join(f"\n  {it['name']}: {it['value']:.3f} ({it['count']})" for it in json.loads(score)["figures"])
    training, running = (mean(run[part] for run in runs) for part in ("train", "run"))
    return f"{experiment.name}: {len(runs)} folds, each trained in {training:.0f} s and run in {running:.1f} s{figures}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags, such as --set=device=cpu, go to shingi.")
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for the experiments' names")
    parser.add_argument("--encoder", default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    parser.add_argument("--work", type=Path, default=Path("target/neural-results"))
    parser.add_argument("--jobs", type=int, default=1, help="trainings side by side")
    parser.add_argument("--folds", type=int, help="only the first so many folds")
    args, flags = parser.parse_known_args()
    args.work.mkdir(parents=True, exist_ok=True)
    chosen = [experiment for experiment in experiments(args.encoder) if re.search(args.pattern, experiment.name)]
    parts = {
        it.name: model_labelled_fold(args.work) if it.model_labels else folds(it.task)[: args.folds] for it in chosen
    }
    with ThreadPoolExecutor(args.jobs) as pool:
        runs = [
            [
                pool.submit(run_fold, it, *fold, flags, args.work / f"{it.name} {index}.json")
                for index, fold in enumerate(parts[it.name])
            ]
            for it in chosen
        ]
        for experiment, pending in zip(chosen, runs):
            print(report(experiment, parts[experiment.name], [run.result() for run in pending]), flush=True)


if __name__ == "__main__":
    main()
