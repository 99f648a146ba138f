"""Stand-ins, at full size, for the two official task inputs that could not be obtained. They serve timing only."""

import html
import itertools
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpus import ROOT, tokyo_meetings

EDITIONS = ["h28", "h29", "h30", "h31", "r02", "r03", "r04"]
ROWS_IN_A_TABLE = 12
# Pages converted from PDF are mostly markup.
CELL = '<td style="border:1px solid #000;vertical-align:top"><p class="s1">{}</p></td>'


def other_days(data: Path, first_line: int) -> Iterator[dict[str, Any]]:
    """Real sentences without end, each meeting on a day of its own before those of the task files."""
    days = itertools.product(range(23, 0, -1), range(1, 13), range(1, 29))
    numbers = itertools.count(first_line)
    for (year, month, day), meeting in zip(days, itertools.cycle(tokyo_meetings(data))):
        title = meeting["ProceedingTitle"]
        for turn in meeting["Proceeding"]:
            for sentence, line in zip(re.findall(r"[^。\n]+。?", turn["Utterance"].replace("\\n", "\n")), numbers):
                yield {
                    "ID": str(line), "Line": line, "Prefecture": "東京都", "Volume": title, "Number": "", "Year": year,
                    "Month": month, "Day": day, "Title": title, "Speaker": turn["Speaker"], "Utterance": sentence,
                }


def write_tokyo_lines(data: Path, folder: Path, size: int) -> Path:
    """A Pref13_tokyo.json of `size` bytes: the lines that the task files quote, then other days."""
    folder.mkdir()
    subprocess.run([sys.executable, ROOT / "scripts/results/rebuild_tokyo_minutes.py", data, folder], check=True)
    quoted = json.loads((folder / "minutes.json").read_text(encoding="utf-8"))
    records: list[bytes] = []
    for record in itertools.chain(quoted, other_days(data, quoted[-1]["Line"] + 1)):
        records.append(json.dumps(record, ensure_ascii=False).encode())
        size -= len(records[-1])
        if size < 0:
            break
    path = folder / "Pref13_tokyo.json"
    path.write_bytes(b"[" + b",\n".join(records) + b"]")
    return path


def write_budget_pages(data: Path, folder: Path, tables: int) -> Path:
    """A *_Budgets.html for each of Otaru's years, with real rows. 700 tables make over 4 MiB."""
    folder.mkdir()
    budget = json.loads((data / "poliinfo/bam/PoliInfo3_BAM-budget.json").read_text(encoding="utf-8-sig"))
    items = enumerate(itertools.cycle(item for items in budget["local"].values() for item in items))
    for edition in EDITIONS:
        page = []
        for table in range(tables):
            page.append(f'<p>（単位：千円）</p><table data-mblink-table-id="otaru_{edition}-tab{table}">')
            for number, item in itertools.islice(items, ROWS_IN_A_TABLE):
                figures = [f"{1000 + step * number:,}" for step in (37, 31, 6)]
                cells = [item["budgetItem"], *figures, (item["description"] or "")[:40]]
                page.append("<tr>" + "".join(CELL.format(html.escape(cell)) for cell in cells) + "</tr>")
            page.append("</table>")
        (folder / f"Otaru_{edition}_Budgets.html").write_text("\n".join(page), encoding="utf-8")
    return folder
