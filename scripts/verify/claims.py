"""Runs `shingi verify` on labelled claims and counts, by kind, how many are called supported.

Usage: claims.py SHINGI DATA LABELS.jsonl

Prints one JSON object: each kind, and `false` for all false kinds together, as [supported, claims].
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any


def verdicts(shingi: str, minutes: Path, claims: list[str]) -> list[str]:
    command = [shingi, "verify", "-", str(minutes), "--format", "jsonl"]
    run = subprocess.run(command, input="\n".join(claims), encoding="utf-8", capture_output=True, check=True)
    return [json.loads(line)["verdict"] for line in run.stdout.splitlines()]


def main(shingi: str, data: Path, labels: Path) -> None:
    by_file: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for line in labels.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        by_file[row["file"]].append(row)
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for file, rows in by_file.items():
        for row, verdict in zip(rows, verdicts(shingi, data / file, [row["claim"] for row in rows]), strict=True):
            for kind in ["true"] if row["label"] else ["false", row["kind"]]:
                counts[kind][0] += verdict == "supported"
                counts[kind][1] += 1
    print(json.dumps(counts, sort_keys=True))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
