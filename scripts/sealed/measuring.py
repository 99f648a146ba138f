"""What the scorers share: the labels, shingi's listings, and a table of shares."""

import json
import math
import subprocess
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

Row = dict[str, Any]
LABELS = Path(__file__).resolve().parents[2] / "labels" / "sealed"


@dataclass(frozen=True)
class Product:
    """A `shingi` binary, and the folder that holds the unpacked `corpus/`."""

    binary: str
    data: Path

    def listing(self, *command: str, file: str, given: str = "") -> list[Row]:
        arguments = [self.binary, *command, str(self.data / file), "--format", "jsonl"]
        run = subprocess.run(arguments, input=given, capture_output=True, encoding="utf-8", check=False)
        if run.returncode:
            raise SystemExit(f"{' '.join(arguments)} failed: {run.stderr}")
        return [json.loads(line) for line in run.stdout.splitlines()]

    def speeches(self, file: str, needed: Iterable[str]) -> dict[str, str]:
        """The text of each speech by its id. Labels on a speech that is now read otherwise cannot be scored."""
        texts = {row["id"]: row["text"] for row in self.listing("read", file=file)}
        if lost := set(needed) - texts.keys():
            raise SystemExit(f"{file} no longer has the labelled speeches {sorted(lost)}")
        return texts


def labels_by_file(name: str) -> Iterator[tuple[str, list[Row]]]:
    rows = [json.loads(line) for line in (LABELS / name).read_text(encoding="utf-8").splitlines()]
    return ((file, list(group)) for file, group in groupby(rows, lambda row: str(row["file"])))


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace(",", "").replace(" ", "")


def overlaps(row: Row, prefix: str, speech: str, start: int, end: int) -> bool:
    """Whether the place in the row's fields `speech`, `start` and `end`, each with `prefix`, touches the one given."""
    return bool(row[f"{prefix}speech"] == speech and row[f"{prefix}start"] < end and start < row[f"{prefix}end"])


class Table:
    """The shares and means of one analysis."""

    def __init__(self, title: str, *measures: str) -> None:
        self.title = title
        self.footnote = ""
        self.values: dict[str, list[float]] = {measure: [] for measure in measures}

    def add(self, measure: str, value: float) -> None:
        self.values[measure].append(value)

    def __str__(self) -> str:
        lines = [f"## {self.title}", "", "| Measure | Score | Count |", "|---|---|---|"]
        lines += [f"| {name} | {figures(values)} |" for name, values in self.values.items()]
        return "\n".join(lines + (["", self.footnote] if self.footnote else [])) + "\n"


def figures(values: list[float]) -> str:
    """The mean with its 95% interval, which is Wilson's for a share, and the count."""
    count, z = len(values), 1.96
    if not count:
        return " | 0"
    mean = sum(values) / count
    if all(isinstance(value, bool) for value in values):
        centre = (mean + z * z / (2 * count)) / (1 + z * z / count)
        reach = z * math.sqrt(mean * (1 - mean) / count + z * z / (4 * count * count)) / (1 + z * z / count)
        counted = f"{sum(values)} of {count}"
    else:
        centre, reach, counted = mean, z * math.sqrt(sum((value - mean) ** 2 for value in values)) / count, str(count)
    return f"{mean:.3f} ({max(0, centre - reach):.2f}-{centre + reach:.2f}) | {counted}"
