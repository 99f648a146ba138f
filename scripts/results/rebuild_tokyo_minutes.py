"""Rebuilds Pref13_tokyo.json, as far as it can be, from the Source lines of the summarisation task.

Usage: rebuild_tokyo_minutes.py DATA FOLDER

Writes FOLDER/minutes.json, and FOLDER/items.json: the segmentation items whose gold ranges are sound.
"""

import json
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def load(path: Path) -> list[Row]:
    return json.loads(path.read_text(encoding="utf-8"))


def label(speaker: str) -> str:
    """The newsletter's `甲野一郎（会派）` or `知事`, as the minutes would label it."""
    name, bracket, _ = speaker.partition("（")
    return f"一番（{name}君）" if bracket else speaker


def records(rows: list[Row]) -> dict[int, Row]:
    """The lines of every row whose Source fills its range, by number."""
    found: dict[int, Row] = {}
    for row in rows:
        sentences = [sentence for sentence in row["Source"].split("\\n") if sentence]
        numbers = range(row["StartingLine"], row["EndingLine"] + 1)
        if not row["Date"] or len(sentences) != len(numbers):
            continue
        year, month, day = map(int, row["Date"].split("-"))
        for number, sentence in zip(numbers, sentences):
            found[number] = {
                "ID": str(number), "Line": number, "Prefecture": row["Prefecture"], "Volume": row["Meeting"],
                "Number": "", "Year": year, "Month": month, "Day": day, "Title": row["Meeting"],
                "Speaker": label(row["Speaker"]), "Utterance": sentence,
            }
    return found


def is_sound(item: Row, lines: dict[int, Row]) -> bool:
    ranges = [range(item[f"{side}StartingLine"], item[f"{side}EndingLine"] + 1) for side in ("Question", "Answer")]
    return all(numbers and all(number in lines for number in numbers) for numbers in ranges)


def main(data: Path, folder: Path) -> None:
    lines = records(load(data / "poliinfo/summarize/Summarization-FormalRun-Training.json"))
    items = load(data / "poliinfo/segment/Segmentation-FormalRun-Training.json")
    outputs = {
        "minutes.json": [lines[number] for number in sorted(lines)],
        "items.json": [item for item in items if is_sound(item, lines)],
    }
    for name, rows in outputs.items():
        (folder / name).write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
