"""Every command, output format and task, on a small and a large input."""

from pathlib import Path

from corpus import MB, ROOT, SHINGI, Command, print_table, side_by_side, write_budget, write_minutes, write_text


def commands(minutes: Path, budget: Path, scratch: Path) -> dict[str, Command]:
    linked = [minutes, "--budget", budget]
    arguments: dict[str, Command] = {
        **{f"report .{kind}": ["report", *linked, "--output", scratch / f"out.{kind}"] for kind in ("html", "xlsx", "json", "csv")},
        **{f"read, {form}": ["read", minutes, "--format", form] for form in ("table", "jsonl", "csv")},
        **{f"money, {form}": ["money", *linked, "--format", form] for form in ("table", "jsonl", "csv")},
        "budget": ["budget", budget],
        "questions": ["questions", minutes],
        "ask": ["ask", "学校の体育館に空調を整備するのか", minutes],
        "summarize": ["summarize", write_text(minutes, scratch / f"{minutes.stem}.words.txt"), "--length", "200"],
        "verify": ["verify", "体育館の空調整備に9,350万円を充てる", minutes],
        "stance": ["stance", minutes],
        "stance --topic": ["stance", minutes, "--topic", "給食費を無償化すべきである"],
    }
    return {name: [SHINGI, *rest] for name, rest in arguments.items()}


def tasks(data: Path, scratch: Path) -> dict[str, Command]:
    files = data / "poliinfo"
    budget = ["--budget", files / "bam/PoliInfo3_BAM-budget.json"]
    inputs: dict[str, Command] = {
        "bam": [files / "bam/minutes-2019-test.json", *budget],
        "summarize": [files / "summarize/Summarization-FormalRun-Training.json"],
        "qa": [files / "qa/questions-2020-gold.json", "--minutes", files / "tokyo/utterances_tokyo_proceeding2020_withURL.json"],
        "verify": [files / "verify/st2_cy1_train.json"],
        "stance": [files / "stance/sample-gold.csv"],
        "classify": [min(files.glob("classify/*.json"))],
    }
    return {task: [SHINGI, "task", "run", task, "--output", scratch / "run", "--input", *rest] for task, rest in inputs.items()}


def main(data: Path, scratch: Path) -> None:
    small = side_by_side(commands(ROOT / "examples/minutes.txt", ROOT / "examples/budget.csv", scratch), rounds=5)
    minutes, budget = write_minutes(data, scratch / "tokyo", 10 * MB), write_budget(data, scratch / "budget.csv")
    large = side_by_side(commands(minutes, budget, scratch), rounds=3)
    lines = [[f"`{name}`", f"{1000 * small[name].seconds:.0f}", f"{1000 * large[name].seconds:.0f}"] for name in small]
    print_table(["Command", "Example (ms)", "10 MB (ms)"], lines)
    costs = side_by_side(tasks(data, scratch), rounds=3)
    print_table(["`task run`", "Whole file (ms)"], [[f"`{task}`", f"{1000 * cost.seconds:.0f}"] for task, cost in costs.items()])
