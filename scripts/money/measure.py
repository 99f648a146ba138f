"""Figures that `task score` does not give.

Usage: measure.py amounts | calibration FIRST_STAGE GOLD | pool FILE…, with $SHINGI and $DATA set.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from labelled import GOLD, Json, run, squeeze

DATA = Path(os.environ["DATA"])
KANJI_DIGITS = str.maketrans("〇○一二三四五六七八九・", "00123456789.", ",、")
UNITS = [("兆", 10**12), ("億", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10)]
ROLES = {"過去": "past", "未来": "future", "例示": "example", "意見": "opinion", "Claim": "claim"}


def value(number: str) -> Fraction:
    """Reads a number by splitting it at its largest unit. It shares nothing with shingi's parser."""
    for unit, size in UNITS:
        if unit in number:
            high, low = number.split(unit, 1)
            return (value(high) if high else 1) * size + value(low)
    return Fraction(number or 0)


def expected_yen(speech: str, row: Json) -> int | None:
    """The value of the whole run of numerals that the amount lies in, so that a cut-off number shows."""
    numeral = "[0-9０-９〇○一二三四五六七八九十百千万億兆数]"
    lead = re.search(f"{numeral}*$", speech[max(0, row["start"] - 30) : row["start"]])
    spoken = squeeze((lead[0] if lead and re.match(numeral, row["text"]) else "") + row["text"])
    digits = re.search("[0-9.十百千万億兆]+", spoken.replace("余", "").replace("ゼロ", "0").translate(KANJI_DIGITS))
    if not digits or re.search("数|何|幾|ドル|銭|ユーロ|ポンド|[一二三四五六七八]、[二三四五六七八九]|から", spoken):
        return None
    yen = value(digits[0]) * (-1 if re.search("マイナス|△|▲", spoken) else 1)
    return int(yen) if yen.denominator == 1 else None


def gold_amounts(path: Path, *flags: str | Path) -> Iterator[tuple[Json, Json | None]]:
    """Each listed string of a gold file, with the amount that `money` finds there."""
    speeches, found = run("read", path), run("money", path, *flags)
    for meeting in json.loads(path.read_text(encoding="utf-8"))["local"]:
        for turn in filter(lambda turn: turn["moneyExpressions"], meeting["proceeding"]):
            speech = next(row["id"] for row in speeches if len(row["text"]) > 40 and turn["utterance"].startswith(row["text"]))
            rows, end = [row for row in found if row["speech"] == speech], 0
            for listed in turn["moneyExpressions"]:
                start = turn["utterance"].index(listed["moneyExpression"], end)
                end = start + len(listed["moneyExpression"])
                yield listed, next((row for row in rows if row["start"] < end and start < row["end"]), None)


def amounts() -> None:
    in_yen = [row for listed, row in gold_amounts(DATA / GOLD) if "円" in listed["moneyExpression"]]
    found = sum(row is not None for row in in_yen)
    print(f"gold amounts with 円 that are found: {found} of {len(in_yen)}")
    speeches = {row["id"]: row["text"] for row in run("read", DATA / "poliinfo/tokyo")}
    rows = [row for row in run("money", DATA / "poliinfo/tokyo") if row["kind"] != "free"]
    wrong = [row for row in random.Random(1).sample(rows, 200) if row["yen"] != expected_yen(speeches[row["speech"]], row)]
    print(f"Tokyo amounts whose value differs from a second parser's: {len(wrong)} of 200, sampled from {len(rows)}")
    for row in wrong:
        print(" ", row["text"], row["yen"])
    if wrong or found < 0.99 * len(in_yen):
        sys.exit(1)


def calibration(first_stage: str, gold: Path) -> None:
    meetings, outcomes = json.loads(gold.read_text(encoding="utf-8"))["local"], []
    budget = ["--budget", str(DATA / "poliinfo/bam/PoliInfo3_BAM-budget.json")]
    with tempfile.TemporaryDirectory() as folder:
        training, tested = Path(folder, "training.json"), Path(folder, "tested.json")
        for meeting in meetings:
            training.write_text(json.dumps({"local": [other for other in meetings if other is not meeting], "diet": []}))
            tested.write_text(json.dumps({"local": [meeting], "diet": []}))
            train = ["task", "train", "bam", "--input", str(training), "--set", f"start={first_stage}", "--model", folder]
            subprocess.run([os.environ["SHINGI"], *train, *budget], check=True, stderr=subprocess.DEVNULL)
            for listed, row in gold_amounts(tested, "--model", folder, *budget):
                role = next((role for word, role in ROLES.items() if word in listed["argumentClass"]), "other")
                outcomes += [(row["role_confidence"], row["role"] == role)] if row else []
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 1.01)):
        band = [outcome for outcome in outcomes if low <= outcome[0] < high]
        mean = sum(confidence for confidence, _ in band) / max(len(band), 1)
        print(f"confidence from {low}: mean {mean:.2f}, right {sum(right for _, right in band)} of {len(band)}")


def pool(paths: list[str]) -> None:
    """Prints the meetings of several files as one, so that folds are scored together."""
    meetings = [meeting for path in paths for meeting in json.loads(Path(path).read_text(encoding="utf-8"))["local"]]
    json.dump({"local": meetings, "diet": []}, sys.stdout)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["amounts"]:
            amounts()
        case ["calibration", first_stage, gold]:
            calibration(first_stage, Path(gold))
        case ["pool", *paths]:
            pool(paths)
        case _:
            sys.exit(__doc__)
