"""shingi beside MeCab, and beside GiNZA where it is installed."""

import importlib.util
import json
import sys
from pathlib import Path

from corpus import MB, ROOT, SHINGI, Command, print_table, run_once, side_by_side, write_budget, write_minutes, write_text

GINZA_CHARACTERS = 20_000
GINZA = "import sys, spacy; list(spacy.load('ja_ginza').pipe(open(sys.argv[1], encoding='utf-8')))"


def write_budget_debates(data: Path, folder: Path) -> Path:
    """Six real budget debates ten times over: dense in amounts, and with their own budgets."""
    folder.mkdir()
    meetings = json.loads((data / "poliinfo/bam/minutes-2019-test.json").read_text(encoding="utf-8-sig"))["local"]
    for copy in range(10):
        renamed = [meeting | {"proceedingTitle": f"{meeting['proceedingTitle']}{copy}"} for meeting in meetings]
        (folder / f"{copy}.json").write_text(json.dumps({"local": renamed, "diet": []}, ensure_ascii=False), encoding="utf-8")
    return folder


def ginza_bytes_per_second(text: Path, scratch: Path) -> float:
    """Its start-up is taken off, since it gets only a sample."""
    sample, empty = scratch / "sample.txt", scratch / "empty.txt"
    sample.write_text(text.read_text(encoding="utf-8")[:GINZA_CHARACTERS], encoding="utf-8")
    empty.write_text("", encoding="utf-8")
    full, idle = (run_once([sys.executable, "-c", GINZA, path]).seconds for path in (sample, empty))
    return sample.stat().st_size / (full - idle)


def main(data: Path, scratch: Path) -> None:
    inputs = {
        "Tokyo": (write_minutes(data, scratch / "tokyo", 10 * MB), write_budget(data, scratch / "budget.csv")),
        "Budget debates": (write_budget_debates(data, scratch / "debates"), data / "poliinfo/bam/PoliInfo3_BAM-budget.json"),
    }
    lines = []
    for name, (minutes, budget) in inputs.items():
        text = write_text(minutes, scratch / "text.txt")
        commands: dict[str, Command] = {
            "mecab": ["mecab", "--input-buffer-size=1000000", text],
            "mecab -Owakati": ["mecab", "-Owakati", "--input-buffer-size=1000000", text],
            "report": [SHINGI, "report", minutes, "--budget", budget, "--output", scratch / "report.html"],
            "money": [SHINGI, "money", minutes, "--budget", budget, "--format", "jsonl"],
        }
        costs, size = side_by_side(commands, rounds=7), text.stat().st_size
        ginza = size / ginza_bytes_per_second(text, scratch) if importlib.util.find_spec("ja_ginza") else None
        for command, cost in costs.items():
            ratios = [f"{costs[peer].seconds / cost.seconds:.1f}x" for peer in ("mecab", "mecab -Owakati")]
            ratios.append(f"{ginza / cost.seconds:,.0f}x" if ginza else "not installed")
            lines.append([f"{name}, {size / MB:.1f} MB", f"`{command}`", f"{cost.seconds:.3f}", *ratios])
    print_table(["Input", "Command", "Seconds", "Against `mecab`", "Against `-Owakati`", "Against GiNZA"], lines)
    example = [ROOT / "examples/minutes.txt", "--budget", ROOT / "examples/budget.csv"]
    small = side_by_side({"report": [SHINGI, "report", *example, "--output", scratch / "report.html"]}, rounds=15)
    print(f"The report on the bundled example takes {1000 * small['report'].seconds:.0f} ms.\n")
