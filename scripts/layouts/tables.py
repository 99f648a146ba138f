"""An account as a table of cells, in the shapes that spreadsheets and web pages give it."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, get_args

from accounts import Node

LEVELS = ["款", "項", "目", "事業名"]
Shape = Literal["list", "long", "coded", "staircase", "merged", "indented", "headings"]
Leaf = tuple[tuple[str, ...], int]
"""The names down to a row, and its amount in the table's unit."""


@dataclass(frozen=True)
class Cell:
    value: str | int = ""
    """An integer is an amount."""
    rows: int = 1
    """What it spans. The cells that it covers are `None`."""
    columns: int = 1


@dataclass
class Line:
    cells: list[Cell | None]
    kind: Literal["title", "header", "body"] = "body"


@dataclass(frozen=True)
class Design:
    shape: Shape
    depth: int
    amount_header: str
    unit_place: Literal["header", "title", "line", "under header", "footnote", "figures"]
    two_tiers: bool
    last_year: bool
    change: bool
    serial: bool
    department: bool
    note: bool
    numbering: str
    """With {} for the number of a 款, 項 or 目."""
    subtotals: bool
    total: str
    total_first: bool
    parts: bool
    """Whether うち rows stand under some rows."""


@dataclass
class Table:
    lines: list[Line] = field(default_factory=list)
    leaves: list[Leaf] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max(len(line.cells) for line in self.lines)


def design(random: Random) -> Design:
    def chance(share: float) -> bool:
        return random.random() < share

    shapes: list[Shape] = [*get_args(Shape), "list"]
    shape = random.choice(shapes)
    last_year = chance(0.5)
    return Design(
        shape=shape,
        depth=4 if shape == "list" else random.choice([3, 4] if shape == "headings" else [2, 3, 4]),
        amount_header=random.choice(["予算額", "本年度", "本年度予算額", "金額", "事業費", "令和7年度", "当初予算額"]),
        unit_place=random.choice(["header", "header", "title", "line", "line", "under header", "footnote", "figures"]),
        two_tiers=last_year and chance(0.3),
        last_year=last_year,
        change=last_year and chance(0.6),
        serial=shape in ("list", "long") and chance(0.3),
        department=chance(0.4),
        note=chance(0.3),
        numbering=random.choice(["", "", "{} ", "{:02} ", "{}．"]) if shape not in ("coded", "list") else "",
        subtotals=shape in ("long", "merged", "headings") and chance(0.4),
        total=random.choice(["", "", "合計", "合　計", "計", "歳出合計", "総計"]),
        total_first=chance(0.1),
        parts=shape in ("list", "indented") and chance(0.25),
    )


class _Writer:
    def __init__(self, design: Design, unit: str, random: Random) -> None:
        self.design, self.unit, self.random, self.table = design, unit, random, Table()
        levels = LEVELS[: design.depth]
        self.names = {
            "list": [random.choice(["事業名", "事業名称", "事　業　名", "項目", "名称"])],
            "coded": [level.removesuffix("名") + ending for level in levels for ending in ("コード", "名称")],
            "indented": [random.choice(["区分", "科目", "款・項・目"])],
            "headings": levels[2:],
        }.get(design.shape, levels)

    def title(self, text: str) -> None:
        self.table.lines.append(Line([Cell(text)], "title"))

    def header(self) -> None:
        design = self.design
        unit = f"（{self.unit}）" if design.unit_place == "header" else ""
        before = ["No."] * design.serial + self.names
        figures = [design.amount_header] + ["前年度"] * design.last_year + ["比較"] * design.change
        after = ["担当課"] * design.department + ["事業概要"] * design.note
        rows: list[list[Cell | None]] = [[Cell(text) for text in before + [each + unit for each in figures] + after]]
        if design.two_tiers:
            group = [Cell(f"予算額{unit}", columns=len(figures)), *[None] * (len(figures) - 1)]
            lower = [*[None] * len(before), *map(Cell, ["本年度", *figures[1:]]), *[None] * len(after)]
            rows = [[*(Cell(text, 2) for text in before), *group, *(Cell(text, 2) for text in after)], lower]
        if design.unit_place == "under header":
            rows.append([Cell(text) for text in [""] * len(before) + [self.unit] * len(figures) + [""] * len(after)])
        self.table.lines += [Line(cells, "header") for cells in rows]

    def row(self, names: list[Cell | None], node: Node, serial: str = "") -> None:
        design = self.design
        figures = [node.amount] + [node.last_year] * design.last_year + [node.amount - node.last_year] * design.change
        after = [node.department] * design.department + [node.note] * design.note
        names = [*[Cell(serial)] * design.serial, *names, *[Cell()] * (len(self.names) - len(names))]
        self.table.lines.append(Line([*names, *map(Cell, figures), *map(Cell, after)]))

    def total(self, name: str, node: Node, column: int = 0) -> None:
        span = len(self.names) - column if self.design.shape == "merged" else 1
        self.row([*[Cell()] * column, Cell(name, columns=span), *[None] * (span - 1)], node)

    def named(self, path: tuple[Node, ...], level: int) -> str:
        return (self.design.numbering.format(path[level].number) if level < 3 else "") + path[level].name

    def name_cells(self, path: tuple[Node, ...], earlier: tuple[Node, ...]) -> list[Cell | None]:
        last, depth = len(path) - 1, self.design.depth
        match self.design.shape:
            case "list":
                return [Cell(path[-1].name)]
            case "coded":
                return [Cell(text) for node in path for text in (f"{node.number:02}", node.name)]
            case "staircase":
                return [*[Cell()] * last, Cell(self.named(path, last))]
            case "indented":
                return [Cell("　" * last + self.named(path, last))]
            case "merged":
                spans = [
                    sum(len(under) == depth - at for under in node.walk(depth - at)) for at, node in enumerate(path, 1)
                ]
                is_open = [earlier[at : at + 1] == path[at : at + 1] for at in range(depth)]
                return [None if is_open[at] else Cell(self.named(path, at), max(1, spans[at])) for at in range(depth)]
            case _:
                return [Cell(self.named(path, at)) for at in range(depth - len(self.names), depth)]

    def body(self, account: Node) -> None:
        design = self.design
        has_parent_rows = design.shape in ("staircase", "indented")
        paths = [path for path in account.walk(design.depth) if has_parent_rows or len(path) == design.depth]
        if design.shape == "list":
            paths = list({path[-1].name: path for path in paths}.values())
            leaves = [path[-1] for path in paths]
            account = Node("", 0, sum(each.amount for each in leaves), sum(each.last_year for each in leaves))
        total_first = design.total_first and design.shape != "headings" and design.total != "計"
        if design.total and total_first:
            self.total(design.total, account)
        for at, path in enumerate(paths):
            earlier, later = paths[at - 1] if at else (), paths[at + 1] if at + 1 < len(paths) else ()
            if design.shape == "headings" and earlier[:2] != path[:2]:
                self.title(f"（款）{path[0].number} {path[0].name}　（項）{path[1].number} {path[1].name}")
                self.header()
            self.row(self.name_cells(path, earlier), path[-1], str(at + 1))
            if len(path) == design.depth:
                names = path[-1:] if design.shape == "list" else path
                self.table.leaves.append((tuple(node.name for node in names), path[-1].amount))
                if design.parts and self.random.random() < 0.3:
                    part = self.random.choice(["うち人件費", "（うち国庫補助）", "うち　単独事業", "うち補助事業"])
                    indent = "　" * len(path) * (design.shape == "indented")
                    self.row([Cell(indent + part)], Node("", 0, path[-1].amount // 3, path[-1].last_year // 3))
            if design.subtotals and design.shape == "headings" and later[:2] != path[:2]:
                self.total("計", path[1])
            elif design.subtotals and design.shape != "headings" and later[:1] != path[:1]:
                self.total(f"{path[0].name} 計", path[0])
        if design.total and not total_first:
            self.total("歳出合計" if design.shape == "headings" else design.total, account)


def write(account: Node, title: str, unit: str, design: Design, random: Random) -> Table:
    writer = _Writer(design, unit, random)
    writer.title(title + (f"（単位：{unit}）" if design.unit_place == "title" else ""))
    if design.unit_place == "line":
        writer.title(random.choice(["（単位：{}）", "単位 {}", "(単位:{})"]).format(unit))
    if design.shape != "headings":
        writer.header()
    writer.body(account)
    if design.unit_place == "footnote":
        writer.title(f"※金額の単位は{unit}です。")
    return writer.table


def with_text_figures(table: Table, pattern: str, minus: str, wide: bool) -> Table:
    """`table` with each amount typed as text, in a `pattern` such as `{:,}千円`."""

    def typed(cell: Cell | None) -> Cell | None:
        if cell is None or isinstance(cell.value, str):
            return cell
        text = minus * (cell.value < 0) + pattern.format(abs(cell.value))
        return replace(
            cell, value=text.translate(str.maketrans("0123456789,", "０１２３４５６７８９，")) if wide else text
        )

    return Table([Line(list(map(typed, line.cells)), line.kind) for line in table.lines], table.leaves)
