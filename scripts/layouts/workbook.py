"""A table as an xlsx file, which LibreOffice turns into the other formats."""

import io
import zipfile
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

from tables import Table

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


@dataclass(frozen=True)
class Look:
    number_format: str
    stored: int
    """How many times larger a value is than the figure that the format shows."""
    font: str
    borders: bool
    landscape: bool
    repeats_header: bool
    align: str
    """Where text stands in a tall cell."""
    offset: int
    """The empty columns and rows before the table."""


def _relationships(*targets: tuple[str, str]) -> str:
    links = (
        f'<Relationship Id="r{at}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for at, (kind, target) in enumerate(targets)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(links)}</Relationships>'


def _styles(look: Look) -> str:
    """Styles 1, 2 and 3 are those of text, amounts and headers."""
    sides = "".join(f'<{side} style="thin"/>' for side in ["left", "right", "top", "bottom"])
    cells = "".join(
        f'<xf numFmtId="{code}" fontId="0" borderId="{int(look.borders)}" applyNumberFormat="1" applyBorder="1" '
        f'applyAlignment="1"><alignment vertical="{look.align}" horizontal="{across}" wrapText="1"/></xf>'
        for code, across in [(0, "left"), (164, "right"), (0, "center")]
    )
    return (
        f'<styleSheet {MAIN}><numFmts><numFmt numFmtId="164" formatCode={quoteattr(look.number_format)}/></numFmts>'
        f'<fonts><font><sz val="10"/><name val="{look.font}"/></font></fonts><fills><fill/></fills>'
        f'<borders><border/><border>{sides}</border></borders><cellXfs><xf fontId="0"/>{cells}</cellXfs></styleSheet>'
    )


def _sheet(table: Table, look: Look) -> str:
    def address(row: int, column: int) -> str:
        return f"{chr(ord('A') + column + look.offset)}{row + 1 + look.offset}"

    rows, merged, widths = [], [], [8] * table.width
    for y, line in enumerate(table.lines):
        cells = []
        for x, cell in enumerate(line.cells):
            style = {"title": 0, "body": 1, "header": 3}[line.kind]
            if cell is None or cell.value == "":
                cells.append(f'<c r="{address(y, x)}" s="{style}"/>')
            elif isinstance(cell.value, int):
                cells.append(f'<c r="{address(y, x)}" s="2"><v>{cell.value * look.stored}</v></c>')
                widths[x] = 22
            else:
                text = f'<is><t xml:space="preserve">{escape(cell.value)}</t></is>'
                cells.append(f'<c r="{address(y, x)}" s="{style}" t="inlineStr">{text}</c>')
                widths[x] = max(widths[x], min(34, 2 * len(cell.value) + 4) if style else 0)
            if cell and (cell.rows, cell.columns) != (1, 1):
                merged.append(f'<mergeCell ref="{address(y, x)}:{address(y + cell.rows - 1, x + cell.columns - 1)}"/>')
        # LibreOffice does not fit a row with merged cells to its text.
        height = 3 + 15 * max(
            1 + len(str(cell.value)) // 14 if cell and line.kind != "title" else 1 for cell in line.cells
        )
        rows.append(f'<row r="{y + 1 + look.offset}" ht="{height}" customHeight="1">{"".join(cells)}</row>')
    columns = (
        f'<col min="{x}" max="{x}" width="{each}" customWidth="1"/>' for x, each in enumerate(widths, 1 + look.offset)
    )
    return (
        f'<worksheet {MAIN}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><cols>{"".join(columns)}</cols>'
        f"<sheetData>{''.join(rows)}</sheetData>"
        + (f"<mergeCells>{''.join(merged)}</mergeCells>" if merged else "")
        + f'<pageSetup paperSize="9" fitToHeight="0" orientation="{"landscape" if look.landscape else "portrait"}"/>'
        "<headerFooter><oddFooter>&amp;C- &amp;P -</oddFooter></headerFooter></worksheet>"
    )


def xlsx(table: Table, look: Look) -> bytes:
    header = [at + 1 + look.offset for at, line in enumerate(table.lines) if line.kind == "header"]
    titles = f'<definedName name="_xlnm.Print_Titles" localSheetId="0">予算!${header[0]}:${header[-1]}</definedName>'
    is_one_header = header[-1] - header[0] < len(header)
    types = [("workbook", "sheet.main"), ("sheet", "worksheet"), ("styles", "styles")]
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + "".join(f'<Override PartName="/xl/{name}.xml" ContentType="{TYPE}.{kind}+xml"/>' for name, kind in types)
        + "</Types>",
        "_rels/.rels": _relationships(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": _relationships(("worksheet", "sheet.xml"), ("styles", "styles.xml")),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONSHIPS}"><sheets>'
        '<sheet name="予算" sheetId="1" r:id="r0"/>'
        f"</sheets><definedNames>{titles * (look.repeats_header and is_one_header)}</definedNames></workbook>",
        "xl/styles.xml": _styles(look),
        "xl/sheet.xml": _sheet(table, look),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(zipfile.ZipInfo(name), xml)
    return packed.getvalue()
