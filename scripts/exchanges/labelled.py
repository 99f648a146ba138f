#!/usr/bin/env python3
"""Joins labels/exchanges/exchanges.jsonl with the minutes, and prints each exchange with its sentences.

usage: labelled.py SHINGI FOLDER, where FOLDER is the data folder with its corpus unpacked
"""

import json
import re
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

Row = dict[str, Any]
LABELS = Path(__file__).resolve().parents[2] / "labels" / "exchanges" / "exchanges.jsonl"
# A short quotation, which is passed over, or the end of a sentence.
STOP = re.compile(r"「[^「」]{0,150}」|[。？！]+|(?<![、，])\n")


def sentences(speech: str, start: int, end: int) -> dict[int, str]:
    """The sentences of a passage as they were numbered for labelling, by their first character."""
    passage = speech[start:end]
    ends = [stop.end() for stop in STOP.finditer(passage) if not stop.group().startswith("「")]
    parts = ((last, passage[first:last]) for first, last in zip([0, *ends], [*ends, len(passage)], strict=True))
    return {start + last - len(part.lstrip()): part.strip() for last, part in parts if part.strip()}


def joined(label: Row, speeches: dict[str, Row]) -> Row:
    (asking, *question), (answering, *answer) = label["question_passage"], label["answer_passage"]
    asked, answered = sentences(speeches[asking]["text"], *question), sentences(speeches[answering]["text"], *answer)
    row = label | {"date": speeches[answering]["date"], "answerer_title": speeches[answering]["title"]}
    row |= {"question_sentences": list(asked.values()), "answer_sentences": list(answered.values())}
    row["marks"] = {list(answered).index(start): mark for start, _, mark in label["marks"]}
    if label["valid"] == "ok":
        row["asks"] = list(asked).index(label["asks"][0])
        row["answers"] = [list(answered).index(start) for start, _ in label["answers"]]
    return row


def main(shingi: str, folder: Path) -> None:
    labels = map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())
    for file, group in groupby(labels, lambda label: label["file"]):
        listing = subprocess.check_output([shingi, "read", folder / file, "--format", "jsonl"])
        speeches = {speech["id"]: speech for speech in map(json.loads, listing.splitlines())}
        for label in group:
            print(json.dumps(joined(label, speeches), ensure_ascii=False))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
