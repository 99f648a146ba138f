#!/usr/bin/env python3
"""Checks the stated cells that `shingi stance` shows against the model-labelled ones.

usage: cells.py SHINGI DATA

Fails if under 98% of them are right. A label names a bill by its label, or by the end of its name.
"""

import json
import sys
import tempfile
from pathlib import Path

from masked import Listed, Row, is_by, listing, table

SIDES = {"for": "賛成", "against": "反対"}


def agrees(row: Listed, cell: Row) -> bool:
    return row["bill"].endswith(cell["bill"]) and SIDES[row["stance"]] == cell["stance"]


def tell(name: str, shown: list[bool], found: list[bool] | None = None) -> None:
    recall = f"; {sum(found)} of {len(found)} labelled cells found" if found else ""
    print(f"{name}: {sum(shown)} of {len(shown)} stated cells right{recall}")
    if not shown or sum(shown) < 0.98 * len(shown):
        sys.exit("under 98%")


def meetings(shingi: str, data: Path) -> None:
    cells = [cell for cell in table("cells.tsv") if cell["use"] == "test"]
    files = {data / cell["file"] for cell in cells} | set((data / "poliinfo" / "tokyo").iterdir())
    development = {cell["date"] for cell in table("cells.tsv") if cell["use"] == "development"}
    rows = [row for file in sorted(files) for row in listing(shingi, "stance", file)]
    rows = [row for row in rows if row["basis"] == "stated" and row["date"] not in development]
    matches = [[is_by(row, cell) and agrees(row, cell) for cell in cells] for row in rows]
    tell("meetings", [any(row) for row in matches], [any(column) for column in zip(*matches)])


def sentences(shingi: str, data: Path) -> None:
    """Each sentence is made the one speech of a debate, under a name that gives its place."""
    cells = [cell | {"speaker": f"{cell['topic']}-{cell['id']}"} for cell in table("sentences.tsv")]
    texts: dict[str, str] = {}
    for path in sorted((data / "poliinfo" / "classify").glob("*.json")):
        for row in json.loads(path.read_text(encoding="utf-8-sig")):
            texts.setdefault(f"{path.name.split('-')[5]}-{row['ID'][-5:]}", row["Utterance"])
    with tempfile.TemporaryDirectory() as folder:
        minutes = Path(folder) / "debates.jsonl"
        speeches = [
            {"meeting": place, "speaker": speaker, "role": role, "text": text}
            for place in sorted({cell["speaker"] for cell in cells})
            for speaker, role, text in [("議長", "chair", "これより討論に入ります。"), (place, "member", texts[place])]
        ]
        minutes.write_text("".join(json.dumps(speech) + "\n" for speech in speeches), encoding="utf-8")
        rows = [row for row in listing(shingi, "stance", minutes) if row["basis"] == "stated"]
    tell("sentences", [any(row["speaker"] == cell["speaker"] and agrees(row, cell) for cell in cells) for row in rows])


if __name__ == "__main__":
    meetings(sys.argv[1], Path(sys.argv[2]))
    sentences(sys.argv[1], Path(sys.argv[2]))
