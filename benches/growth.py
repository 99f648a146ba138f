"""Time and memory as each sort of input grows tenfold."""

from collections.abc import Callable
from pathlib import Path

from corpus import MB, ROOT, SHINGI, Command, print_table, run_once, write_budget, write_minutes, write_text


def main(data: Path, scratch: Path) -> None:
    minutes, budget = write_minutes(data, scratch / "tokyo", MB), write_budget(data, scratch / "budget.csv")
    words = write_text(minutes, scratch / "words.txt").read_text(encoding="utf-8").replace("○", "")[: MB // 3]

    def one_speech(name: str, text: str, copies: int) -> Command:
        path = scratch / f"{name}{copies}.txt"
        question, answer = (f"○{label}　{text * (copies // 2)}\n" for label in ("3番（丙田桜君）", "町長（甲野一郎君）"))
        path.write_text(question + answer, encoding="utf-8")
        return [path, "--budget", budget]

    def small_files(count: int) -> Command:
        folder = scratch / f"files{count}"
        folder.mkdir()
        example = (ROOT / "examples/minutes.txt").read_text(encoding="utf-8")
        for number in range(count):
            (folder / f"{number}.txt").write_text(example.replace("第1回", f"第{number + 1}回"), encoding="utf-8")
        return [folder, "--budget", ROOT / "examples/budget.csv"]

    shapes: dict[str, Callable[[int], Command]] = {
        "Folder, 10 and 100 MB": lambda scale: [write_minutes(data, scratch / f"folder{scale}", scale * 10 * MB), "--budget", budget],
        "One question and one answer, 2 and 20 MB": lambda scale: one_speech("speech", words, 2 * scale),
        "The same as lines without a stop": lambda scale: one_speech("line", words.translate(dict.fromkeys(map(ord, "\n。？！　"))), 2 * scale),
        "10,000 and 100,000 budget rows": lambda scale: [minutes, "--budget", write_budget(data, scratch / f"rows{scale}.csv", 10_000 * scale)],
        "1,000 and 10,000 small files": lambda scale: small_files(1000 * scale),
    }
    lines = []
    for shape, make in shapes.items():
        inputs = [make(1), make(10)]
        for name in ("money", "questions", "report"):
            extra: Command = ["--output", scratch / "report.html"] if name == "report" else ["--format", "jsonl"]
            small, large = (run_once([SHINGI, name, *(given[:1] if name == "questions" else given), *extra]) for given in inputs)
            lines.append([shape, f"`{name}`", f"{small.seconds:.2f}", f"{large.seconds:.2f}", f"{small.megabytes:.0f}", f"{large.megabytes:.0f}"])
    print_table(["Input", "Command", "Small (s)", "Large (s)", "Small (MB)", "Large (MB)"], lines)
