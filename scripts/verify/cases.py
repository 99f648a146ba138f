"""Runs `shingi verify` on small records, each with a claim and its verdict, and fails if any is wrong.

Usage: cases.py SHINGI CASES.jsonl
"""

import json
import subprocess
import sys
from pathlib import Path

HEADING = "青葉台町議会 令和7年第1回定例会会議録\n令和7年3月4日（火曜日）\n"


def is_right(shingi: str, line: str) -> bool:
    case = json.loads(line)
    command = [shingi, "verify", case["claim"], "-", "--format", "jsonl"]
    record = HEADING + "\n".join(case["record"])
    run = subprocess.run(command, input=record, encoding="utf-8", capture_output=True, check=True)
    verdict, wanted = json.loads(run.stdout)["verdict"], case["verdict"]
    right = verdict != wanted.removeprefix("not ") if wanted.startswith("not ") else verdict == wanted
    print("ok   " if right else "WRONG", f"{case['kind']}: {verdict}")
    return bool(right)


if __name__ == "__main__":
    results = [is_right(sys.argv[1], line) for line in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines()]
    sys.exit(not all(results))
