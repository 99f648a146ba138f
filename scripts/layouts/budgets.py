"""Renders fictional budgets into many layouts and number formats, and requires the same rows and amounts back."""

import unicodedata
from collections.abc import Iterable
from functools import partial
from html import escape
from random import Random

import book
import tables
from accounts import SPECIAL_ACCOUNTS, invent
from checking import Case, Difference, Shingi, first_difference, main
from meeting import TOWNS
from page import FONTS
from rendering import Document
from tables import Leaf, Table
from workbook import Look, xlsx

UNITS = {"円": 1, "千円": 1000, "万円": 10_000, "百万円": 1_000_000}
# Each with how many times larger the stored value is.
PLAIN_FORMATS = [("General", 1), ("#,##0", 1), ('#,##0;"△ "#,##0', 1), ("#,##0_ ;[Red]\\-#,##0\\ ", 1), ('"¥"#,##0', 1)]
SCALED_FORMATS = {
    "千円": [("#,##0,", 1000), ('"¥"#,##0,', 1000), ('#,##0,;"▲"#,##0,;0;@', 1000)],
    "百万円": [("#,##0,,", 1_000_000), ("#,##0,", 1000), ("#,##0.0,,_ ", 1_000_000)],
}
UNIT_FORMATS = {
    "円": [('#,##0"円"', 1)],
    "千円": [('#,##0"千円"', 1), ('#,##0,"千円"', 1000), ('#,##0,\\ "千円";"△"#,##0,\\ "千円"', 1000)],
    "万円": [('#,##0"万円"', 1), ('0\\.0,"万円"', 10_000)],
    "百万円": [('#,##0"百万円"', 1), ('#,##0,,"百万円"', 1_000_000)],
}
CSV_FILTERS = ["44,34,76", "44,34,64", "9,34,65535"]
"""Commas in UTF-8 and in Shift_JIS, and tabs in UTF-16."""


def folded(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFKC", name) for name in names)


def compare(leaves: list[Leaf], unit: str, town: str, shingi: Shingi) -> Difference | None:
    rows = shingi.rows("budget")
    written = [(folded(names), amount * UNITS[unit]) for names, amount in leaves]
    read = [(folded([*row["path"], row["name"]]), row["yen"]) for row in rows]
    if grave := first_difference("row", *([(names[-1], yen) for names, yen in each] for each in (written, read))):
        return Difference(grave)
    scope = sorted({str((row["government"], row["year"])) for row in rows})
    slight = first_difference("path", written, read) or first_difference("scope", [str((town, 2025))], scope)
    return Difference(slight, is_grave=False) if slight else None


def web_page(table: Table, style: str) -> bytes:
    parts, is_open = [], False
    for at, line in enumerate(table.lines):
        if line.kind == "title":
            parts.append("</table>" * is_open + "".join(f"<p>{cell.value}</p>" for cell in line.cells if cell))
        else:
            tag = "th" if line.kind == "header" else "td"
            opens_body = line.kind == "body" and table.lines[at - 1].kind == "header"
            parts.append("<table><thead>" * (not is_open) + "<tbody>" * opens_body + "<tr>")
            for cell in filter(None, line.cells):
                text = escape(str(cell.value))
                kind = "class=figure" if text.removesuffix("円").rstrip("千万百")[-1:].isdigit() else ""
                parts.append(f"<{tag} rowspan={cell.rows} colspan={cell.columns} {kind}>{text}")
        is_open = line.kind != "title"
    head = f'<!DOCTYPE html><html lang="ja"><meta charset="utf-8"><style>{style}</style>'
    return f"{head}<body>{''.join(parts)}{'</table>' * is_open}</body></html>".encode()


def print_style(random: Random, width: int) -> str:
    rules = random.choice(["border", "border", "border", "border-bottom", "border-inline", "outline-offset"])
    paper = "A4 landscape" if width > 6 or random.random() < 0.3 else "A4"
    return (
        f"@page {{ size: {paper}; margin: 18mm }} "
        f'body, table {{ font: {random.choice([8, 9, 10.5])}pt/1.4 "{random.choice(FONTS)}" }} '
        f"table {{ border-collapse: collapse; width: {random.choice(['auto', '100%'])} }} "
        f"thead {{ display: {random.choice(['table-header-group', 'table-row-group'])} }} "
        f"td, th {{ {rules}: 0.5pt solid; padding: {random.choice([1, 3])}pt 6pt; "
        f"vertical-align: {random.choice(['top', 'middle'])} }} tr {{ break-inside: avoid }} "
        ".figure { text-align: right; white-space: nowrap }"
    )


def of_book(random: Random, town: str) -> Case:
    design = book.design(random)
    names = ["一般会計", *random.sample(SPECIAL_ACCOUNTS, random.choice([0, 1, 2]))]
    accounts = [invent(random, name, random.choice([2, 3]), design.is_supplement) for name in names]
    leaves = [
        ((*[account.name] * (len(accounts) > 1), *(node.name for node in path), each.name), each.amount)
        for account in accounts
        for path in account.walk(3)
        for each in path[-1].objects
    ]
    document = Document(book.printed(accounts, town, design), "html", "chromium")
    return Case("PDF book", str(design), document, partial(compare, leaves, "千円", town))


def generate(seed: int) -> Case:
    random = Random(seed)
    town = random.choice([*TOWNS, "緑ヶ浜市", "北浦地区衛生組合"])
    kind = ["xlsx", "xls", "ods", "CSV", "HTML", "PDF from LibreOffice", "PDF from Chromium", "PDF book"][seed % 8]
    if kind == "PDF book":
        return of_book(random, town)
    design, unit = tables.design(random), random.choice(["千円", "千円", "千円", *UNITS])
    title = random.choice(["令和7年度 {} 一般会計予算", "令和７年度{}一般会計当初予算", "{} 2025年度予算の主な事業"])
    table = tables.write(invent(random, "", random.choice([1, 2, 2, 3, 4])), title.format(town), unit, design, random)
    check = partial(compare, table.leaves, unit, town)
    has_unit = design.unit_place == "figures"
    if kind in ("HTML", "PDF from Chromium"):
        figures = (
            random.choice(["{:,}", "{:,}", "{}"]) + unit * has_unit,
            random.choice("△▲-"),
            random.random() < 0.15,
        )
        style = print_style(random, table.width)
        page = web_page(tables.with_text_figures(table, *figures), style)
        document = Document(page, "html", None if kind == "HTML" else "chromium")
        return Case(kind, f"{design} {figures} {style}", document, check)
    number_format, stored = random.choice(
        UNIT_FORMATS[unit] if has_unit else PLAIN_FORMATS + SCALED_FORMATS.get(unit, []) * 2
    )
    look = Look(
        number_format=number_format,
        stored=stored,
        font=random.choice(FONTS),
        borders=random.random() < 0.8,
        landscape=table.width > 5 or random.random() < 0.3,
        repeats_header=random.random() < 0.6,
        align=random.choice(["top", "center", "bottom"]),
        offset=random.choice([0, 0, 1, 2]),
    )
    targets = {"CSV": f"csv:Text - txt - csv (StarCalc):{random.choice(CSV_FILTERS)}", "PDF from LibreOffice": "pdf"}
    document = Document(xlsx(table, look), "xlsx", "libreoffice", targets.get(kind, kind))
    return Case(kind, f"{design} {look}", document, check)


def is_warning(message: str) -> bool:
    """These only say how some cells were understood, so they excuse no misreading."""
    remarks = ["repeat the money of other rows", "open with うち", "has a yen sign", "the amounts are the column"]
    return not any(remark in message for remark in remarks)


if __name__ == "__main__":
    main(generate, is_warning)
