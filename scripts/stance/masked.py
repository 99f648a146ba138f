#!/usr/bin/env python3
"""Writes masked training rows for `shingi task train stance`, in the official columns.

usage: masked.py SHINGI DATA debates|written|sentences > rows.csv

  debates    real debate speeches, with the model-labelled sides in labels/stance/cells.tsv
  written    the fictional, model-written arguments in labels/stance/written.tsv
  sentences  the sentences of the classify task that annotators found for or against their topic
"""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

LABELS = Path(__file__).parents[2] / "labels" / "stance"
COLUMNS = ["id", "prefecture", "assembly", "meeting", "date", "speaker", "utterance", "target", "stance"]
Row = dict[str, str]
Listed = dict[str, Any]


def table(name: str) -> list[Row]:
    with open(LABELS / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def listing(shingi: str, command: str, path: Path) -> list[Listed]:
    lines = subprocess.run([shingi, command, path, "--format", "jsonl"], check=True, capture_output=True).stdout
    return [json.loads(line) for line in lines.splitlines()]


def is_by(row: Listed, cell: Row) -> bool:
    return row["speaker"] == cell["speaker"] and cell["date"] in ("", row["date"])


def debates(shingi: str, data: Path) -> Iterator[Row]:
    for cell in table("cells.tsv"):
        own = [speech for speech in listing(shingi, "read", data / cell["file"]) if is_by(speech, cell)]
        speech = [speech for speech in own if re.search("賛成|反対", speech["text"])][-1]
        fields = {name: cell[name] for name in ("date", "speaker", "stance")}
        assembly = speech["assembly"] or cell["file"]
        yield fields | {"assembly": assembly, "meeting": cell["date"], "utterance": speech["text"], "target": cell["bill"]}


def written(_shingi: str, _data: Path) -> Iterator[Row]:
    return (row | {"assembly": "written"} for row in table("written.tsv"))


def sentences(_shingi: str, data: Path) -> Iterator[Row]:
    leads: Counter[str] = Counter()
    for path in sorted((data / "poliinfo" / "classify").glob("*.json")):
        for row in json.loads(path.read_text(encoding="utf-8-sig")):
            leads[row["Utterance"]] += [0, 1, -1][row["Stance"]]
    for sentence, lead in leads.items():
        if lead:
            yield {"assembly": "sentences", "utterance": sentence, "target": "議案", "stance": "賛成" if lead > 0 else "反対"}


def main() -> None:
    shingi, data, source = sys.argv[1:]
    rows = {"debates": debates, "written": written, "sentences": sentences}[source](shingi, Path(data))
    writer = csv.DictWriter(sys.stdout, COLUMNS)
    writer.writeheader()
    for number, row in enumerate(rows, 1):
        writer.writerow(row | {"id": f"{source}-{number}", "utterance": re.sub("賛成|反対|□", "[STANCE]", row["utterance"])})


if __name__ == "__main__":
    main()
