"""A budget book as HTML for printing: for each account its bill, 第1表, and the 事項別明細書."""

from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Literal

from accounts import Node
from page import FONTS

LINE = 5
"""The height of a line of the 事項別明細書, in millimetres."""
Column = tuple[str, int]
"""A header, and its width in millimetres."""


@dataclass(frozen=True)
class Book:
    pages: Literal["wide", "facing", "two on a sheet"]
    is_supplement: bool
    nested: bool
    """Whether 款, 項 and 目 are boxes inside one another, rather than headings over a table of 目."""
    has_revenue: bool
    has_summary: bool
    bills_first: bool
    heading: str
    numbering: str
    spread_titles: bool
    font: str
    size: float


def design(random: Random) -> Book:
    return Book(
        pages=random.choice(["wide", "facing", "two on a sheet"]),
        is_supplement=random.random() < 0.25,
        nested=random.random() < 0.35,
        has_revenue=random.random() < 0.7,
        has_summary=random.random() < 0.8,
        bills_first=random.random() < 0.5,
        heading=random.choice(["（款）{} {}　（項）{} {}", "{}款 {}　{}項 {}", "第{}款 {}　第{}項 {}"]),
        numbering=random.choice(["{} {}", "{:02} {}", "{}　{}"]),
        spread_titles=random.random() < 0.5,
        font=random.choice(FONTS),
        size=random.choice([7.5, 8, 8.5, 9]),
    )


def _figure(amount: int) -> str:
    return f"{'△' * (amount < 0)}{abs(amount):,}"


def _wrapped(text: str, length: int) -> list[str]:
    return [text[at : at + length] for at in range(0, len(text), length)]


def _cell(lines: list[str], attributes: str = "") -> str:
    return f"<td {attributes}>{''.join(f'<div>{line}</div>' for line in lines)}</td>"


def _table(columns: list[Column], header: str, rows: list[str]) -> str:
    widths = "".join(f'<col style="width:{width}mm">' for _, width in columns)
    return f'<table style="width:{sum(width for _, width in columns)}mm">{widths}{header}{"".join(rows)}</table>'


class _Writer:
    def __init__(self, book: Book, town: str) -> None:
        self.book, self.town = book, town
        self.pages: list[str] = []
        self.figure_headers = ["補正前の額", "補正額", "計"] if book.is_supplement else ["本年度", "前年度", "比較"]

    def title(self, text: str) -> str:
        return f'<h1 style="letter-spacing:{0.9 * self.book.spread_titles}em">{text}</h1>'

    def named(self, node: Node) -> str:
        return self.book.numbering.format(node.number, node.name)

    def figures(self, node: Node) -> list[str]:
        this, last = node.amount, node.last_year
        return list(map(_figure, [last, this, last + this] if self.book.is_supplement else [this, last, this - last]))

    def bill(self, account: Node) -> None:
        name, total = f"令和7年度{self.town}{account.name}", f"{abs(account.amount):,}千円"
        if self.book.is_supplement:
            lead, verb = ("から", "減額") if account.amount < 0 else ("に", "追加")
            after = _figure(account.last_year + account.amount)
            article = (
                f"{lead}歳入歳出それぞれ{total}を{verb}し、歳入歳出予算の総額を歳入歳出それぞれ{after}千円とする。"
            )
        else:
            article = f"は、歳入歳出それぞれ{total}と定める。"
        kind = "補正予算（第1号）" if self.book.is_supplement else "予算"
        self.pages.append(
            f"<h1>{name}{kind}</h1><p>{name}の{kind}は、次に定めるところによる。<p>第1条　歳入歳出予算の総額{article}"
            "<p>第2条　一時借入金の借入れの最高額は、500,000千円と定める。"
        )
        if self.book.has_summary:
            taxes = Node("町民税", 1, account.amount, account.last_year)
            revenue = Node(
                "", 0, taxes.amount, taxes.last_year, [Node("町税", 1, taxes.amount, taxes.last_year, [taxes])]
            )
            for side, tree in [("歳入", revenue)] * self.book.has_revenue + [("歳出", account)]:
                self.summary(side, tree)

    def summary(self, side: str, account: Node) -> None:
        count = 3 if self.book.is_supplement else 1
        columns = [("款", 45), ("項", 45), *((text, 26) for text in (self.figure_headers if count > 1 else ["金額"]))]

        def row(names: str, node: Node) -> str:
            return f"<tr>{names}{''.join(_cell([figure], 'align=right') for figure in self.figures(node)[:count])}"

        rows = [
            row(_cell([]) * (len(path) - 1) + _cell([self.named(path[-1])]) + _cell([]) * (2 - len(path)), path[-1])
            for path in account.walk(2)
        ]
        header = "<tr>" + "".join(f"<th>{text}" for text, _ in columns)
        table = _table(columns, header, [*rows, row(_cell([f"{side}合計"], "colspan=2 align=center"), account)])
        self.pages.append(f"<p>第1表　歳入歳出予算</p><p>{side}<span>（単位：千円）</span></p>{table}")

    def entry(self, path: tuple[Node, ...]) -> tuple[int, str, str]:
        """The height in lines of a row of the 事項別明細書, and its left and right cells."""
        node, level = path[-1], len(path) - 1
        names = _wrapped(self.named(node), 10)
        objects, amounts, projects = [], [], []
        for each in node.objects:
            lines = _wrapped(self.named(each), 9)
            objects += lines
            amounts += [_figure(each.amount), *[""] * (len(lines) - 1)]
        for each in node.children if level == 2 else []:
            *first, last = _wrapped(f"○{each.name}", 22)
            projects += [*first, f"{'　' * bool(first)}{last}<span>{_figure(each.amount)}</span>"]
        left = _cell([]) * level + _cell(names, f"colspan={3 - level}") if self.book.nested else _cell(names)
        left += "".join(_cell([figure], "align=right") for figure in [*self.figures(node), _figure(node.amount)])
        right = _cell(objects) + _cell(amounts, "align=right") + _cell(projects)
        return max(len(names), len(objects), len(projects)), left, right

    def details(self, account: Node) -> None:
        book = self.book
        paths = [path for path in account.walk(3) if book.nested or len(path) == 3]
        self.pages.append(self.title(account.name) + self.title("歳入歳出予算事項別明細書"))
        if book.pages == "two on a sheet" and len(self.pages) % 2:
            self.pages.append("")
        for _, group in groupby(paths, lambda path: path[: 1 if book.nested else 2]):
            page: list[tuple[Node, ...]] = []
            for path in group:
                if sum(self.entry(each)[0] + 0.3 for each in [*page, path]) > 26:
                    self.spread(page)
                    page = []
                page.append(path)
            self.spread(page)

    def spread(self, paths: list[tuple[Node, ...]]) -> None:
        book, (kan, *under) = self.book, paths[0]
        names = [("款", 4), ("項", 4), ("目", 36)] if book.nested else [("目", 38)]
        figures = [(text, 22) for text in [*self.figure_headers, "一般財源"]]
        details = [("区分", 32), ("金額", 23), ("説明", 89)]
        tall = "".join(f"<th rowspan=3>{text}" for text, _ in figures)
        boxes = ["<th colspan=3 align=left>款", "<th rowspan=2><th colspan=2 align=left>項", "<th><th align=left>目"]
        left = [boxes[0] + tall, *boxes[1:]] if book.nested else ["<th rowspan=3>目" + tall, "", ""]
        right = ["<th colspan=2>節<th rowspan=3>説　明", "<th rowspan=2>区　分<th rowspan=2>金　額", ""]
        entries = [self.entry(path) for path in paths]

        def table(columns: list[Column], header: list[str], sides: slice) -> str:
            rows = [f'<tr style="height:{height * LINE + 1}mm">{"".join(cells[sides])}' for height, *cells in entries]
            return _table(columns, "".join(f'<tr style="height:{LINE + 1}mm">{tier}' for tier in header), rows)

        heading = f"（款）{kan.number} {kan.name}"
        if not book.nested:
            heading = book.heading.format(kan.number, kan.name, under[0].number, under[0].name)
        unit = "<span>（単位：千円）</span>"
        if book.pages == "wide":
            header = [one + other for one, other in zip(left, right, strict=True)]
            self.pages.append(f"<p>歳　出<p>{heading}{unit}</p>{table(names + figures + details, header, slice(2))}")
        else:
            self.pages.append(f"<p>歳　出<p>{heading}</p>{table(names + figures, left, slice(1))}")
            self.pages.append(f"<p>　<p>　{unit}</p>{table(details, right, slice(1, 2))}")


def printed(accounts: list[Node], town: str, book: Book) -> bytes:
    writer = _Writer(book, town)
    for account in accounts:
        writer.bill(account)
        if not book.bills_first:
            writer.details(account)
    for account in accounts * book.bills_first:
        writer.details(account)
    width, height = (297, 210) if book.pages == "wide" else (210, 297)
    together = 2 if book.pages == "two on a sheet" else 1
    pages = [f"<section>{page}<footer>{number}</footer></section>" for number, page in enumerate(writer.pages, 1)]
    sheets = "".join(f"<main>{''.join(pages[at : at + together])}</main>" for at in range(0, len(pages), together))
    margin = 8 if book.pages == "wide" else 20
    style = f"""
        @page {{ size: {width * together}mm {height}mm; margin: 0 }}
        body {{ margin: 0; font: {book.size}pt/{LINE}mm "{book.font}" }}
        main {{ display: flex; break-after: page }}
        section {{ width: {width - 2 * margin}mm; height: {height - 22}mm; padding: 10mm {margin}mm;
          position: relative }}
        footer {{ position: absolute; bottom: 4mm; left: 50% }}
        h1 {{ font-size: 14pt; line-height: 2; font-weight: normal; text-align: center }}
        p {{ margin: 0; min-height: {LINE}mm }}
        span {{ float: right }}
        table {{ border-collapse: collapse; table-layout: fixed; font: inherit }}
        td, th {{ border: 0.5pt solid; padding: 0 0.5mm; font-weight: normal; white-space: nowrap }}
        td {{ vertical-align: top }}
        div {{ height: {LINE}mm }}
    """
    return f'<!DOCTYPE html><html lang="ja"><meta charset="utf-8"><style>{style}</style>{sheets}'.encode()
