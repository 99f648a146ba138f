"""Prints the CPU time of tokenising and parsing beside MeCab's and GiNZA's. usage: speed.py MODELS_EXAMPLE DATA"""

import importlib.util
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 5
BYTES_EACH = 5_000_000
GINZA_LINES = 250


def speech_lines(data: Path) -> list[str]:
    """As much of a city's plenary sittings as of a ward's committees."""
    lines: list[str] = []
    for assembly in ("kiryu", "shinagawa"):
        size = 0
        for path in sorted((data / assembly).iterdir()):
            if size < BYTES_EACH:
                size += path.stat().st_size
                lines += filter(None, map(str.strip, path.read_text(encoding="utf-8").splitlines()))
    return lines


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ginza_seconds(lines: list[str]) -> float:
    """From an even sample of the lines, without its start-up."""
    import ginza_parses

    parser, sample = ginza_parses.load(), lines[:: len(lines) // GINZA_LINES]
    start = time.process_time()
    list(parser.pipe(sample, batch_size=64))
    return (time.process_time() - start) * sum(map(len, lines)) / sum(map(len, sample))


def main(example: str, data: Path) -> None:
    lines = speech_lines(data)
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder) / "text.txt"
        text.write_text("\n".join(lines) + "\n", encoding="utf-8")
        print(f"{text.stat().st_size / 1e6:.1f} MB, {sum(map(len, lines)):,} characters, median of {ROUNDS} rounds")
        commands = {"mecab -Owakati": ["mecab", "-Owakati", "--input-buffer-size=1000000", str(text)]}
        commands |= {step: [example, "run", step, str(text)] for step in ("tokens", "heads", "predicates")}
        rounds = [{name: cpu_seconds(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    seconds = {name: median(one[name] for one in rounds) for name in commands}
    if importlib.util.find_spec("ja_ginza"):
        seconds["GiNZA"] = ginza_seconds(lines)
    for name, cost in seconds.items():
        ratios = [f"{seconds[peer] / cost:,.2f}x {peer}" for peer in ("mecab -Owakati", "GiNZA") if peer in seconds]
        print(f"{name:<16}{cost:9.3f} s", *ratios, sep="   ")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
