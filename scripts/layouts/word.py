"""Minutes as a Word file: for LibreOffice to print or save again, or as Word leaves it after editing."""

import io
import itertools
import zipfile
from dataclasses import dataclass
from html import escape
from random import Random

from meeting import Meeting, Paragraph, pieces
from page import Page

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}"'
TWIPS_PER_MM = 1440 / 25.4
# What revisions and hidden text leave in the file. None of it was said.
UNSAID = "当初の見込みは7,777万円でした。"


@dataclass(frozen=True)
class Editing:
    """What a clerk's work leaves in the file."""

    revisions: bool = False
    hidden_text: bool = False
    ruby_fields: bool = False
    """Ruby as the EQ field that older versions of Word write."""
    split_runs: bool = False
    main_part: str = "document.xml"


def edited(random: Random) -> Editing:
    revisions, hidden_text, ruby_fields, split_runs = (random.random() < 0.5 for _ in range(4))
    return Editing(revisions, hidden_text, ruby_fields, split_runs, random.choice(["document.xml", "document2.xml"]))


def _run(text: str, properties: str = "", tag: str = "t") -> str:
    content = f'<w:{tag} xml:space="preserve">{escape(text)}</w:{tag}>'
    return f"<w:r><w:rPr>{properties}</w:rPr>{content}</w:r>"


def _field(code: str, result: str = "") -> str:
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{at}"/></w:r>' for at in ["begin", "separate", "end"])
    return begin + _run(code, tag="instrText") + (separate + _run(result) if result else "") + end


def _paragraph(runs: str, properties: str = "") -> str:
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


class _Writer:
    def __init__(self, page: Page, editing: Editing, random: Random) -> None:
        self.page, self.editing, self.random = page, editing, random
        self.ids = itertools.count(1)
        self.em = round(page.size * 20)
        self.half_points = round(page.size * 2)

    def ruby(self, text: str, reading: str, properties: str) -> str:
        size = self.half_points
        if self.editing.ruby_fields:
            return _field(rf'EQ \* jc2 \* "Font:{self.page.font}" \* hps{size // 2} \o\ad(\s\up 9({reading}),{text})')
        settings = (
            f'<w:rubyAlign w:val="distributeSpace"/><w:hps w:val="{size // 2}"/><w:hpsRaise w:val="{size - 2}"/>'
            f'<w:hpsBaseText w:val="{size}"/><w:lid w:val="ja-JP"/>'
        )
        above, base = _run(reading, f'<w:sz w:val="{size // 2}"/>'), _run(text, properties)
        parts = f"<w:rubyPr>{settings}</w:rubyPr><w:rt>{above}</w:rt><w:rubyBase>{base}</w:rubyBase>"
        return f"<w:r><w:ruby>{parts}</w:ruby></w:r>"

    def revised(self, tag: str, runs: str) -> str:
        return f'<w:{tag} w:id="{next(self.ids)}" w:author="書記" w:date="2025-12-30T00:00:00Z">{runs}</w:{tag}>'

    def stretch(self, text: str, properties: str) -> str:
        """The runs of `text`, which editing may have cut anywhere, even inside an amount."""
        random, editing = self.random, self.editing
        cut = random.randint(0, len(text))
        before, after = _run(text[:cut], properties), _run(text[cut:], properties)
        if editing.revisions and random.random() < 0.15:
            return before + self.revised("del", _run(UNSAID, tag="delText")) + self.revised("ins", after)
        if editing.revisions and random.random() < 0.15:
            return before + self.revised("moveFrom", _run(UNSAID)) + self.revised("moveTo", after)
        if editing.hidden_text and random.random() < 0.15:
            return before + _run(UNSAID, "<w:vanish/>") + after
        return f'{before}<w:proofErr w:type="spellStart"/>{after}' if editing.split_runs else _run(text, properties)

    def runs(self, marked: str, properties: str = "") -> str:
        runs = ""
        for text, reading in pieces(marked):
            if reading and self.page.ruby:
                runs += self.ruby(text, reading, properties)
                continue
            for part, is_square in self.page.squares(text):
                layout = f'<w:eastAsianLayout w:id="{next(self.ids)}" w:vert="1" w:vertCompress="1"/>'
                runs += _run(part, properties + layout) if is_square else self.stretch(part, properties)
        return runs

    def paragraph(self, paragraph: Paragraph) -> str:
        page, tab = self.page, "<w:r><w:tab/></w:r>"
        if paragraph.kind == "title" and page.title_spans:
            size = f'<w:sz w:val="{round(self.half_points * 1.3)}"/>'
            return _paragraph(self.runs(paragraph.text, size), '<w:jc w:val="center"/>')
        if paragraph.kind != "speech":
            indent = f'<w:ind w:left="{3 * self.em}"/>' * (paragraph.kind == "note")
            return _paragraph(tab.join(map(self.runs, paragraph.text.split("\t"))), indent)
        label, text = self.runs(paragraph.label, "<w:b/>" * page.bold_labels), self.runs(paragraph.text)
        hang = round(self.em * {"hanging": page.gap, "tabbed": page.label_width}.get(page.labels, 0))
        indent = f'<w:ind w:left="{hang}" w:hanging="{hang if label else 0}"/>'
        if page.labels == "table":
            cell = f'<w:tcPr><w:vAlign w:val="{"center" if page.centred_labels else "top"}"/></w:tcPr>'
            return f"<w:tr><w:tc>{cell}{_paragraph(label)}</w:tc><w:tc>{_paragraph(text)}</w:tc></w:tr>"
        if page.labels == "alone" and label:
            return _paragraph(label) + _paragraph(_run("　") + text)
        return _paragraph(label + (tab if label and page.labels == "tabbed" else _run("　")) + text, indent)

    def table(self, rows: str) -> str:
        page, edges = self.page, ["top", "left", "bottom", "right", "insideH", "insideV"]
        borders = "".join(f'<w:{edge} w:val="single" w:sz="4"/>' for edge in edges)
        width, first = round((page.paper[page.vertical] - 2 * page.margin) * TWIPS_PER_MM), page.label_width * self.em
        settings = f'<w:tblW w:w="{width}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders>'
        grid = f'<w:gridCol w:w="{first}"/><w:gridCol w:w="{width - first}"/>'
        return f"<w:tbl><w:tblPr>{settings}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"

    def section(self, columns: int) -> str:
        page = self.page
        width, height, margin = (round(length * TWIPS_PER_MM) for length in [*page.paper, page.margin])
        margins = " ".join(f'w:{side}="{margin}"' for side in ["top", "right", "bottom", "left"])
        is_numbered = page.extra == "line numbers" and page.columns == 1
        numbers = f'<w:lnNumType w:countBy="{5 if page.balanced else 1}"/>' * is_numbered
        return (
            '<w:sectPr><w:headerReference w:type="default" r:id="header"/>'
            '<w:footerReference w:type="default" r:id="footer"/><w:type w:val="continuous"/>'
            f'<w:pgSz w:w="{width}" w:h="{height}"/>'
            f'<w:pgMar {margins} w:header="{margin // 2}" w:footer="{margin // 2}"/>{numbers}'
            f'<w:cols w:num="{columns}" w:sep="{int(page.column_rule)}" w:space="{round(page.gap * self.em)}"/>'
            f'<w:textDirection w:val="{"tbRl" if page.vertical else "lrTb"}"/></w:sectPr>'
        )

    def body(self, meeting: Meeting) -> str:
        page, body = self.page, ""
        for kind, paragraphs in itertools.groupby(meeting.paragraphs, lambda paragraph: paragraph.kind):
            written = "".join(map(self.paragraph, paragraphs))
            body += self.table(written) if kind == "speech" and page.labels == "table" else written
            if kind == "title" and page.title_spans and page.columns > 1:
                body += _paragraph("", self.section(1))
        # Columns are balanced before a continuous section break.
        if page.balanced and page.columns > 1:
            return body + _paragraph("", self.section(page.columns)) + _paragraph("") + self.section(1)
        return body + _paragraph("") + self.section(page.columns)

    def styles(self) -> str:
        page = self.page
        fonts = " ".join(f'w:{script}="{page.font}"' for script in ["ascii", "hAnsi", "eastAsia"])
        return (
            f"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts {fonts}/>"
            f'<w:spacing w:val="{round(page.tracking * self.em)}"/><w:sz w:val="{self.half_points}"/>'
            '<w:lang w:eastAsia="ja-JP"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>'
            # LibreOffice prints vertical lines over each other when it moves widows.
            f'<w:widowControl w:val="{int(not page.vertical)}"/>'
            f'<w:spacing w:line="{round(page.leading * self.em)}" w:lineRule="atLeast"/>'
            f'<w:jc w:val="{"both" if page.justified else "left"}"/></w:pPr></w:pPrDefault></w:docDefaults>'
        )


def _relationships(targets: dict[str, str]) -> str:
    items = (f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for kind, to in targets.items())
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{"".join(items)}</Relationships>'


def document(meeting: Meeting, page: Page, editing: Editing, random: Random) -> bytes:
    writer = _Writer(page, editing, random)
    number = _field("PAGE", "1").join(map(_run, page.page_number.split("#")))
    parts = [
        (editing.main_part, "document.main", "document", f"<w:body>{writer.body(meeting)}</w:body>"),
        ("styles.xml", "styles", "styles", writer.styles()),
        (
            "header.xml",
            "header",
            "hdr",
            _paragraph(_run(meeting.name), f'<w:jc w:val="{page.head}"/>') if page.head else "<w:p/>",
        ),
        ("footer.xml", "footer", "ftr", _paragraph(number, '<w:jc w:val="center"/>')),
    ]
    types = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    prefix = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types += "".join(
        f'<Override PartName="/word/{name}" ContentType="{prefix}.{kind}+xml"/>' for name, kind, _, _ in parts
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">{types}</Types>',
        "_rels/.rels": _relationships({"officeDocument": f"word/{editing.main_part}"}),
        f"word/_rels/{editing.main_part}.rels": _relationships({kind: name for name, kind, _, _ in parts[1:]}),
    } | {f"word/{name}": f"<w:{root} {NAMESPACES}>{content}</w:{root}>" for name, _, root, content in parts}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in files.items():
            # A bare ZipInfo has a fixed date, so the same seed gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}')
    return packed.getvalue()
