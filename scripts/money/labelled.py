"""Joins the stand-off labels in labels/money with the minutes, as files in the official `bam` format.

Usage: labelled.py OUT, with $SHINGI and $DATA set. It writes into OUT:
  roles/*.json         one file for each file of minutes, and for each invented meeting
  fiction-budget.json  the budgets of the invented meetings
  gold.json            the organisers' 2019 gold, with the model's link labels as `strictID`
"""

import csv
import hashlib
import html
import itertools
import json
import os
import re
import subprocess
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LABELS = Path(__file__).resolve().parents[2] / "labels/money"
GOLD = "poliinfo/bam/minutes-2019-gold.json"
UNIT = re.compile("円|圓|ド\\s*ル|無\\s*料")
POSITIONS = {"member": "議員", "chair": "議長", "official": "その他"}
PADDING = {"town": ("fuji_R6_long.xlsx", "千円"), "city": ("abiko_R3.csv", "円")}
ERAS = {"H": 1988, "R": 2018}


@dataclass
class Speech:
    role: str
    text: str
    listed: list[tuple[int, Json]] = field(default_factory=list)


@dataclass
class Meeting:
    government: str
    code: str | None
    date: str | None
    speeches: list[Speech]


def records(name: str) -> list[dict[str, str]]:
    with open(LABELS / name, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def run(*arguments: str | Path) -> list[Json]:
    """The rows of a shingi listing command."""
    command = [os.environ["SHINGI"], *map(str, arguments), "--format", "jsonl"]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def squeeze(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def anchor(before: str, after: str) -> str:
    """Names the place between two stretches of text, whatever their white space and width."""
    return hashlib.sha256((squeeze(before[-60:])[-10:] + squeeze(after[:60])[:6]).encode()).hexdigest()[:8]


def paragraphs(path: Path) -> list[str]:
    found = re.findall(r"<p\b[^>]*>(.*?)</p>", path.read_text(encoding="utf-8"), re.S)
    return [re.sub(r"\s*\n\s*", "", html.unescape(re.sub("<[^>]+>", "", text))) for text in found]


def read(path: Path) -> list[Meeting]:
    # The Otaru speeches give their year only in the file name.
    if year := re.search(r"Otaru_([HR])(\d+)", path.name):
        speech = Speech("official", "\n".join(paragraphs(path)))
        return [Meeting("小樽市", "012033", f"{ERAS[year[1]] + int(year[2])}-02-20", [speech])]
    meetings = []
    for (assembly, _, date), rows in itertools.groupby(run("read", path), lambda r: (r["assembly"], r["meeting"], r["date"])):
        government = "国" if path.parent.name in ("kokkai", "diet") else (assembly or path.stem).removesuffix("議会")
        meetings.append(Meeting(government, "-", date, [Speech(row["role"], row["text"]) for row in rows]))
    return meetings


def unit_ends(meetings: list[Meeting]) -> Iterator[tuple[Speech, int]]:
    for meeting in meetings:
        for speech in meeting.speeches:
            yield from ((speech, unit.end()) for unit in UNIT.finditer(speech.text))


def ids(field: str) -> list[str]:
    return [] if field == "-" else field.split(",")


def strict(record: dict[str, str]) -> Json:
    """Where the labeller was unsure, the link is unknown."""
    return {"strictID": ids(record["rows"])} if record["confidence"] == "sure" else {}


def list_amounts(meetings: list[Meeting], labels: list[dict[str, str]], links: dict[str, Json]) -> int:
    """Lists each label in its speech, and counts those that have no place."""
    places = defaultdict(list)
    for ordinal, (speech, end) in enumerate(unit_ends(meetings)):
        places[anchor(speech.text[:end], speech.text[end:])].append((ordinal, speech, end))
    lost = 0
    for label in labels:
        if not (candidates := places[label["anchor"]]):
            lost += 1
            continue
        place = min(candidates, key=lambda place: abs(place[0] - int(label["ordinal"])))
        candidates.remove(place)
        _, speech, end = place
        start = end
        while start > 0 and len(squeeze(speech.text[start:end])) < int(label["length"]):
            start -= 1
        expression = {"moneyExpression": speech.text[start:end], "argumentClass": label["role"]}
        speech.listed.append((start, expression | links.get(label["anchor"], {})))
    return lost


def with_paragraphs(meeting: Meeting, path: Path, labels: list[dict[str, str]]) -> Meeting:
    """A copy that lists whole paragraphs. They are not money, so they teach only the ranking of rows."""
    texts = paragraphs(path)
    speech = Speech("official", meeting.speeches[0].text)
    for label in labels:
        index = int(label["paragraph"])
        expression = {"moneyExpression": texts[index], "argumentClass": "not_money", "relatedID": ids(label["rows"])}
        speech.listed.append((index, expression))
    return Meeting(meeting.government, meeting.code, meeting.date, [speech])


def lone_sentences(data: Path) -> Iterator[Meeting]:
    """Sentences of the classification task. Their speakers are not given, so the labeller judged who spoke."""
    for topic, labels in itertools.groupby(records("sentence-roles.tsv"), lambda label: label["topic"]):
        path = min((data / "poliinfo/classify").glob(f"*-Training-{topic}-*.json"))
        items = json.loads(path.read_text(encoding="utf-8"))
        for (item, speaker), marks in itertools.groupby(labels, lambda label: (int(label["item"]), label["speaker"])):
            speech = Speech(speaker, items[item]["Utterance"])
            for mark in marks:
                start, end = int(mark["start"]), int(mark["end"])
                speech.listed.append((start, {"moneyExpression": speech.text[start:end], "argumentClass": mark["role"]}))
            yield Meeting("道府県", "-", None, [speech])


def distractors(data: Path, meeting: str, names: list[str]) -> Iterator[Json]:
    """The rows of a real city that are unlike any of `names`, so that an invented budget is as crowded as a real one."""

    def pairs(name: str) -> set[str]:
        return {run[at : at + 2] for run in re.split("事業|費", name) for at in range(len(run) - 1)}

    if meeting not in PADDING:
        return
    file, unit = PADDING[meeting]
    own = [pairs(name.split("/")[-1]) for name in names]
    for row in run("budget", data / "real/budget" / file, "--unit", unit, "--linkable"):
        theirs = pairs(row["name"])
        if all(2 * len(ours & theirs) < min(len(ours), len(theirs)) for ours in own):
            figure = f"{row['yen']}円"
            yield {"budgetId": row["id"], "budgetItem": row["name"], "budget": figure, "categories": row["path"][::-1]}


def fiction(path: Path, data: Path) -> tuple[Meeting, list[Json]]:
    """An invented meeting and its budget; labels/money/README.md gives the layout."""
    header, budget, minutes = (part.splitlines() for part in path.read_text(encoding="utf-8").split("\n\n"))
    government, date, code = header[0].split("\t")
    rows, names = [], {}
    for line in budget:
        name, figure, last_year, levels, description = (line.split("\t") + ["", ""])[:5]
        names[name] = names[f"{levels.split('/')[-1]}/{name}"] = f"{path.stem}-{len(rows) + 1}"
        rows.append({
            "budgetId": names[name],
            "budgetTitle": f"{date[:4]}年度予算 {'歳入' if levels == '歳入' else '歳出'}",
            "budgetItem": name,
            "budget": f"{figure}千円",
            "budgetLastYear": f"{last_year}千円" if last_year else None,
            "categories": levels.split("/")[::-1],
            "description": description,
        })
    rows += (row | {"budgetTitle": f"{date[:4]}年度予算"} for row in distractors(data, path.stem, list(names)))
    mark = re.compile(r"【(.+?)\|(\w+)\|(.+?)】")
    speeches = []
    for line in minutes:
        title, text = line.replace("\\n", "\n").split("\t")
        speeches.append(Speech("member" if title == "議員" else "official", mark.sub(r"\1", text)))
        for order, (amount, role, row) in enumerate(mark.findall(text)):
            topic = [] if row == "-" else [names[row.lstrip("~")]]
            links = {"relatedID": topic, "strictID": [] if row[0] == "~" else topic}
            speeches[-1].listed.append((order, {"moneyExpression": amount, "argumentClass": role} | links))
    return Meeting(government, code, date, speeches), rows


def official(meeting: Meeting) -> Json:
    # In the Diet the title 議員 marks the sponsor of a bill, who answers; one who asks is a 委員.
    positions = POSITIONS | ({"member": "委員"} if meeting.government == "国" else {})
    return {
        "date": meeting.date,
        "localGovernmentCode": meeting.code,
        "localGovernmentName": meeting.government,
        "proceeding": [
            {
                "speaker": "甲野一郎" if speech.role in POSITIONS else None,
                "speakerPosition": positions.get(speech.role),
                "utterance": speech.text if speech.listed else speech.text[-400:],
                "moneyExpressions": [expression for _, expression in sorted(speech.listed, key=lambda pair: pair[0])],
            }
            for speech in meeting.speeches
        ],
    }


def write(path: Path, document: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")


def write_meetings(path: Path, meetings: list[Meeting]) -> None:
    labelled = [meeting for meeting in meetings if any(speech.listed for speech in meeting.speeches)]
    write(path, {"local": [official(meeting) for meeting in labelled], "diet": []})


def listed_expressions(document: Json) -> list[Json]:
    turns = (turn for meeting in document["local"] for turn in meeting["proceeding"])
    return [expression for turn in turns for expression in turn["moneyExpressions"]]


def main(out: Path, data: Path) -> None:
    roles, paragraph_labels, lost = records("roles.tsv"), records("paragraphs.tsv"), 0
    speech_links = records("speech-links.tsv")
    for file, labels in itertools.groupby(roles, lambda label: label["file"]):
        path = data / file
        meetings = read(path)
        lost += list_amounts(meetings, list(labels), {r["anchor"]: strict(r) for r in speech_links if r["file"] == file})
        if named := [label for label in paragraph_labels if label["file"] == file and label["rows"] != "-"]:
            meetings.append(with_paragraphs(meetings[0], path, named))
        write_meetings(out / "roles" / f"{path.parent.name}-{path.stem}.json", meetings)
    print(f"placed {len(roles) - lost} of {len(roles)} role labels", file=sys.stderr)
    if lost > len(roles) / 100:
        sys.exit("too many labels have lost their place")

    write_meetings(out / "roles/sentences.json", list(lone_sentences(data)))

    budgets = {}
    for path in sorted((LABELS / "fiction").glob("*.txt")):
        meeting, rows = fiction(path, data)
        budgets[meeting.code] = rows
        write_meetings(out / "roles" / f"fiction-{path.stem}.json", [meeting])
    write(out / "fiction-budget.json", {"local": budgets})

    gold = json.loads((data / GOLD).read_text(encoding="utf-8"))
    expressions = listed_expressions(gold)
    for record in records("gold-links.tsv"):
        expressions[int(record["ordinal"])].update(strict(record))
    write(out / "gold.json", gold)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(os.environ["DATA"]))
