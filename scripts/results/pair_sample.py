"""Draws question and answer pairs to be judged, and scores the judgements.

Usage: pair_sample.py draw SEED | score LABELS, with $SHINGI and $DATA set.
"""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

Row = dict[str, Any]

SIZE = 100
# Each file, with the days of it that were not read while the rules were written; None for all.
MEETINGS: dict[str, set[str] | None] = {
    "poliinfo/bam/minutes-2019-test.json": {"2019-02-27", "2019-03-06"},
    "real/kokkai/meeting_217.json": None,
}
PLACE = ("file", "question_speech", "question_start", "question_end", "answer_speech", "answer_start", "answer_end")


def pairs() -> list[Row]:
    found: list[Row] = []
    for file, days in MEETINGS.items():
        command = [os.environ["SHINGI"], "questions", str(Path(os.environ["DATA"], file)), "--format", "jsonl"]
        output = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
        rows = (json.loads(line) | {"file": file} for line in output.split("\n") if line)
        found += [row for row in rows if days is None or row["date"] in days]
    return found


def place(row: Row) -> tuple[Any, ...]:
    return tuple(row[field] for field in PLACE)


def draw(seed: int) -> None:
    for row in random.Random(seed).sample([row for row in pairs() if row["answered"]], SIZE):
        print(json.dumps(row, ensure_ascii=False))


def score(path: Path) -> None:
    labels = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    rows = pairs()
    current = {place(row) for row in rows}
    answered = sum(row["answered"] for row in rows)
    print(f"{answered} pairs, and {len(rows) - answered} questions with no answer found")
    verdicts = Counter(label["label"] if place(label) in current else "changed since judged" for label in labels)
    for verdict, count in sorted(verdicts.items()):
        print(f"{verdict}: {count} of {len(labels)}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", seed]:
            draw(int(seed))
        case ["score", labels]:
            score(Path(labels))
        case _:
            sys.exit(__doc__)
