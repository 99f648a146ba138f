"""Gives generated files to shingi, and counts how they are read.

A generator is a function from a seed to a `Case`, which it hands to `main`.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from rendering import Document, render

ROOT = Path(__file__).resolve().parents[2]
Row = dict[str, Any]


class Outcome(Enum):
    RIGHT = "Right"
    NEEDLESS_WARNING = "Right, with a warning"
    WARNED = "Wrong, with a warning"
    REFUSED = "Refused"
    BLEMISHED = "Silent, words differ"
    WRONG = "Silently wrong"
    MISPRINTED = "Misprinted"


class Refusal(Exception):
    """shingi ended with an error message."""


class Misprint(Exception):
    """The renderer left out some of the text, so the file says nothing about shingi."""


@dataclass
class Shingi:
    """Runs the binary on one file, and keeps its notices about that file."""

    file: Path
    messages: list[str] = field(default_factory=list)

    def rows(self, command: str, *options: str) -> list[Row]:
        binary = os.environ.get("SHINGI", str(ROOT / "target/debug/shingi"))
        arguments = [binary, command, str(self.file), "--format", "jsonl", *options]
        run = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120, check=False)
        if run.returncode < 0 or "panicked" in run.stderr:
            raise RuntimeError(f"shingi crashed on {self.file}: {run.stderr}")
        if run.returncode:
            raise Refusal(run.stderr.strip())
        self.messages += [line for line in run.stderr.splitlines() if self.file.name in line]
        return [json.loads(line) for line in run.stdout.splitlines()]


@dataclass(frozen=True)
class Difference:
    """How what was read differs from what was written."""

    description: str
    is_grave: bool = True
    """Whether an amount, a speaker or a budget row is wrong, and not only the words around it."""


@dataclass(frozen=True)
class Case:
    kind: str
    """The row of the table that it counts in."""
    layout: str
    """Its settings, for whoever looks into a failure."""
    document: Document
    compare: Callable[[Shingi], Difference | None]


def first_difference(what: str, written: Sequence[object], read: Sequence[object]) -> str | None:
    """Describes the first place at which two lists differ."""
    for at in range(max(len(written), len(read))):
        if written[at : at + 1] != read[at : at + 1]:
            return f"{what} {at + 1}: wrote {list(written[at : at + 1])}, read {list(read[at : at + 1])}"
    return None


def judge(case: Case, file: Path, is_warning: Callable[[str], bool]) -> tuple[Outcome, str]:
    shingi = Shingi(file)
    try:
        difference = case.compare(shingi)
    except Refusal as refusal:
        return Outcome.REFUSED, str(refusal)
    except Misprint as misprint:
        return Outcome.MISPRINTED, str(misprint)
    warnings = [message for message in shingi.messages if is_warning(message)]
    if difference is None:
        return (Outcome.NEEDLESS_WARNING, warnings[0]) if warnings else (Outcome.RIGHT, "")
    if warnings:
        return Outcome.WARNED, f"{difference.description}\n  {warnings[0]}"
    return Outcome.WRONG if difference.is_grave else Outcome.BLEMISHED, difference.description


def table(counts: Counter[tuple[str, Outcome]]) -> str:
    rows = [["Kind", "Files", *(outcome.value for outcome in Outcome)], ["---"] * (len(Outcome) + 2)]
    kinds = sorted({kind for kind, _ in counts})
    for name, counted in [*((kind, [kind]) for kind in kinds), ("All", kinds)]:
        cells = [sum(counts[kind, outcome] for kind in counted) for outcome in Outcome]
        rows.append([name, *map(str, [sum(cells), *cells])])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main(generate: Callable[[int], Case], is_warning: Callable[[str], bool]) -> None:
    """Prints the table, and fails if a file is silently wrong or too few are read.

    `is_warning` tells the messages that would make a user doubt the result from those that would not.
    """
    parser = argparse.ArgumentParser(description="Checks $SHINGI (default target/debug/shingi) on generated layouts.")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many seeds")
    parser.add_argument("--kind", default="", help="only the seeds whose kind holds this word")
    parser.add_argument("--cache", type=Path, default=ROOT / "target/layouts", help="where rendered files are kept")
    parser.add_argument("--quiet", action="store_true", help="print only the table, so that the seeds stay unseen")
    parser.add_argument("--least-right", type=float, default=0.95, help="fail below this share of right files")
    options = parser.parse_args()
    cases = {seed: generate(seed) for seed in range(options.first, options.first + options.count)}
    cases = {seed: case for seed, case in cases.items() if options.kind.lower() in case.kind.lower()}
    render([case.document for case in cases.values()], options.cache)
    counts: Counter[tuple[str, Outcome]] = Counter()
    for seed, case in cases.items():
        file = case.document.path(options.cache)
        outcome, detail = judge(case, file, is_warning)
        counts[case.kind, outcome] += 1
        if outcome is not Outcome.RIGHT and not options.quiet:
            print(f"seed {seed}: {outcome.value}: {case.kind}: {file}\n  {case.layout}\n  {detail}")
    print(table(counts))
    totals = Counter(outcome for _, outcome in counts.elements())
    right = totals[Outcome.RIGHT] + totals[Outcome.NEEDLESS_WARNING]
    sys.exit(totals[Outcome.WRONG] > 0 or right < options.least_right * (len(cases) - totals[Outcome.MISPRINTED]))
