"""Makes stand-ins for the official `mblink` tables, which could not be obtained.

Usage: tables.py OUT, with $DATA set. For each of Otaru's R1 and R2 speeches it writes YEAR-tables.html, with one table
for each category of that year's budget items, and YEAR-speech.html, whose gold comes from the model's paragraph labels.
"""

import html
import itertools
import json
import os
import sys
from collections import defaultdict
from pathlib import Path

from labelled import ids, paragraphs, records


def main(out: Path, data: Path) -> None:
    budget = json.loads((data / "poliinfo/bam/PoliInfo3_BAM-budget.json").read_text(encoding="utf-8"))
    by_file = itertools.groupby(records("paragraphs.tsv"), lambda label: label["file"])
    for year, (file, labels) in zip((2019, 2020), by_file):
        categories = defaultdict(list)
        for row in budget["local"]["012033"]:
            if row["budgetId"].startswith(f"ID-{year}"):
                categories[row["categories"][0]].append(row)
        page, table_of = [], {}
        for number, rows in enumerate(categories.values()):
            table = f"otaru_{year}-tab{number}"
            page.append(f'<table data-mblink-table-id="{table}">')
            for row in rows:
                table_of[row["budgetId"]] = table
                cells = (html.escape(row[field] or "") for field in ("budgetItem", "budget", "description"))
                page.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
            page.append("</table>")
        (out / f"{year}-tables.html").write_text("\n".join(page), encoding="utf-8")

        speech = []
        for number, (text, label) in enumerate(zip(paragraphs(data / file), labels)):
            tables = " ".join(sorted({table_of[row] for row in ids(label["rows"])}))
            marks = f' data-mblink-sentence-id="otaru_{year}-01-sent{number}" data-mblink-table-ids="{tables}"'
            speech.append(f"<p{marks if tables else ''}>{html.escape(text)}</p>")
        (out / f"{year}-speech.html").write_text("\n".join(speech), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(os.environ["DATA"]))
