"""Every command, output format and task, on a small and a large input."""

from pathlib import Path

from corpus import MB, ROOT, SHINGI, Command, print_table, side_by_side, write_budget, write_minutes, write_text
from official import write_budget_pages, write_tokyo_lines


def commands(minutes: Path, budget: Path, scratch: Path) -> dict[str, Command]:
    linked = [minutes, "--budget", budget]
    arguments: dict[str, Command] = {
        **{f"report .{kind}": ["report", *linked, "--output", scratch / f"out.{kind}"] for kind in ("html", "xlsx", "json", "csv")},
        **{f"read, {form}": ["read", minutes, "--format", form] for form in ("table", "jsonl", "csv")},
        **{f"money, {form}": ["money", *linked, "--format", form] for form in ("table", "jsonl", "csv")},
        "budget": ["budget", budget],
        "questions": ["questions", minutes],
        "promises": ["promises", minutes],
        "newsletter": ["newsletter", minutes, "--output", scratch / "out.docx"],
        "ask": ["ask", "学校の体育館に空調を整備するのか", minutes],
        "summarize": ["summarize", write_text(minutes, scratch / f"{minutes.stem}.words.txt"), "--length", "200"],
        "verify": ["verify", "体育館の空調整備に9,350万円を充てる", minutes],
        "stance": ["stance", minutes],
        "stance --topic": ["stance", minutes, "--topic", "給食費を無償化すべきである"],
    }
    return {name: [SHINGI, *rest] for name, rest in arguments.items()}


def task_inputs(data: Path, scratch: Path) -> dict[str, tuple[Path, Command]]:
    """For each task, with any method after it, a labelled file and the flags that it needs."""
    files = data / "poliinfo"
    lines = ["--minutes", write_tokyo_lines(data, scratch / "lines", 110 * MB)]
    pages = ["--minutes", files / "mblink", "--budget", write_budget_pages(data, scratch / "pages", 700)]
    plenaries = ["--minutes", files / "tokyo/utterances_tokyo_proceeding2020_withURL.json"]
    links = files / "mblink/poliinfo4_mblink_Gold_20230613.json"
    entries = files / "segment/Segmentation-FormalRun-Training.json"
    pairs = files / "summarize/Summarization-FormalRun-Training.json"
    return {
        "bam": (files / "bam/minutes-2019-gold.json", ["--budget", files / "bam/PoliInfo3_BAM-budget.json"]),
        "mblink": (links, pages),
        "mblink --method akbl": (links, pages),
        "segment": (entries, lines),
        "segment --method ksu": (entries, lines),
        "summarize": (pairs, []),
        "summarize --method kitai": (pairs, []),
        "qa": (files / "qa/questions-2020-gold.json", plenaries),
        "verify": (files / "verify/st2_cy1_train.json", []),
        "stance": (files / "stance/sample-gold.csv", []),
        "classify": (min(files.glob("classify/*.json")), []),
    }


def task_commands(system: str, gold: Path, flags: Command, scratch: Path) -> dict[str, Command]:
    run = scratch / "run"
    arguments: dict[str, Command] = {
        "run": ["--input", gold, "--output", run],
        "score": ["--input", run, "--gold", gold],
        "train": ["--input", gold, "--model", scratch / "model"],
    }
    return {verb: [SHINGI, "task", verb, *system.split(), *rest, *flags] for verb, rest in arguments.items()}


def main(data: Path, scratch: Path) -> None:
    small = side_by_side(commands(ROOT / "examples/minutes.txt", ROOT / "examples/budget.csv", scratch), rounds=5)
    minutes, budget = write_minutes(data, scratch / "tokyo", 10 * MB), write_budget(data, scratch / "budget.csv")
    large = side_by_side(commands(minutes, budget, scratch), rounds=3)
    lines = [[f"`{name}`", f"{1000 * small[name].seconds:.0f}", f"{1000 * large[name].seconds:.0f}"] for name in small]
    print_table(["Command", "Example (ms)", "10 MB (ms)"], lines)
    lines = []
    for system, (gold, flags) in task_inputs(data, scratch).items():
        costs = side_by_side(task_commands(system, gold, flags, scratch), rounds=3)
        lines.append([f"`{system}`", *(f"{1000 * cost.seconds:.0f}" for cost in costs.values())])
    print_table(["Task", "`run` (ms)", "`score` (ms)", "`train` (ms)"], lines)
