"""Minutes as HTML: for Chromium to print, or as a page that a user saves."""

import itertools
from html import escape
from random import Random

from meeting import Meeting, Paragraph, pieces, plain
from page import Page


def _markup(marked: str, page: Page, parentheses: bool = False) -> str:
    def piece(text: str, reading: str) -> str:
        base = "".join(f"<i>{part}</i>" if square else escape(part) for part, square in page.squares(text))
        note = f"<rp>（</rp><rt>{reading}</rt><rp>）</rp>" if parentheses else f"<rt>{reading}</rt>"
        return f"<ruby>{base}{note}</ruby>" if reading and page.ruby else base

    return "".join(itertools.starmap(piece, pieces(marked)))


def _printed_paragraph(paragraph: Paragraph, page: Page) -> str:
    label, text = f"<b>{_markup(paragraph.label, page)}</b>", _markup(paragraph.text, page)
    if paragraph.kind == "roster":
        return "<p class=roster>" + "".join(f"<span>{entry}</span>" for entry in text.split("\t")) + "</p>"
    if paragraph.kind != "speech":
        return f"<p class={paragraph.kind}>{text}</p>"
    if page.labels in ("tabbed", "table"):
        return f"<div class=row>{label}<p>{text}</p></div>"
    if not paragraph.label:
        return f"<p class=more>　{text}</p>"
    return f"<p>{label}</p><p>　{text}</p>" if page.labels == "alone" else f"<p class=first>{label}　{text}</p>"


def _page_rules(meeting: Meeting, page: Page) -> str:
    def box(place: str, content: str, mode: str = "horizontal-tb") -> str:
        return f"@{place} {{ content: '{content}'; font: {page.size * 0.85}pt '{page.font}'; writing-mode: {mode} }}"

    boxes = box("bottom-center", page.page_number.replace("#", "' counter(page) '"))
    boxes += box(f"top-{page.head}", meeting.name) if page.head else ""
    sides = {"left": "", "right": ""}
    if page.extra == "browser heads":
        address = "https://gikai.example/minutes/view?council=12&day=3"
        boxes = box("top-left", "2025/12/30 9:41") + box("top-center", "会議録表示") + box("bottom-left", address)
        boxes += box("bottom-right", "' counter(page) '/' counter(pages) '")
    elif page.extra == "side head":
        head = f"{meeting.name}　' counter(page, cjk-decimal) '"
        boxes, sides = "", {side: box(f"{side}-top", head, "vertical-rl") for side in sides}
    rules = f"@page {{ size: {page.paper[0]}mm {page.paper[1]}mm; margin: {page.margin}mm; {boxes} }}"
    for side, spine in [("left", "right"), ("right", "left")]:
        margins = f"margin-{side}: {page.margin - 4}mm; margin-{spine}: {page.margin + 4}mm;" * page.mirrored
        rules += f"@page :{side} {{ {margins} {sides[side]} }}"
    return rules


def printed(meeting: Meeting, page: Page) -> bytes:
    hang = page.gap if page.labels == "hanging" else 0
    border = "0.5pt solid" if page.labels == "table" else "none"
    style = f"""
        {_page_rules(meeting, page)}
        html {{ writing-mode: {"vertical-rl" if page.vertical else "horizontal-tb"} }}
        body {{ margin: 0; font: {page.size}pt/{page.leading} '{page.font}'; letter-spacing: {page.tracking}em;
                text-align: {"justify" if page.justified else "start"};
                columns: {page.columns if page.columns > 1 else "auto"};
                column-gap: {page.gap}em; column-fill: {"balance" if page.balanced else "auto"};
                column-rule: {"0.5pt solid" if page.column_rule else "none"} }}
        p {{ margin: 0 }}
        b {{ font-weight: {"bold" if page.bold_labels else "normal"} }}
        i {{ font-style: normal; text-combine-upright: all }}
        .title {{ {"column-span: all; text-align: center; font-size: 1.3em" if page.title_spans else ""} }}
        .note {{ padding-inline-start: 3em }}
        .roster span {{ display: inline-block; min-inline-size: 50% }}
        .first {{ padding-inline-start: {hang}em; text-indent: -{hang}em }}
        .more {{ padding-inline-start: {hang}em }}
        .row {{ display: grid; grid-template-columns: {page.label_width}em 1fr; border-inline: {border} }}
        .row > * {{ padding-inline: 0.3em }}
        .row > p {{ border-inline-start: {border} }}
        .row:has(b:not(:empty)) {{ border-block-start: {border} }}
        .row > b {{ align-self: {"center" if page.centred_labels and page.labels == "table" else "start"} }}
        aside {{ position: fixed; inset: 40% 25%; rotate: -30deg; font-size: 70pt; color: #ddd;
                 white-space: nowrap }}"""
    if page.extra == "floated labels" and page.labels == "tabbed":
        style += f""".row {{ display: block; clear: both }}
            .row > b {{ float: inline-start; inline-size: {page.label_width - 1}em }}
            .row > p {{ margin-inline-start: {page.label_width}em }}"""
    body = "".join(_printed_paragraph(paragraph, page) for paragraph in meeting.paragraphs)
    body += "<aside>速報版</aside>" * (page.extra == "watermark")
    return f"<!DOCTYPE html><html lang=ja><meta charset=utf-8><style>{style}</style><body>{body}</html>".encode()


SAVED_BODIES = {
    "paragraphs": ("{}", "<p>{label}{space}{text}</p>\n"),
    "breaks": ("<div>{}</div>", "{label}{space}{text}<BR>\n"),
    "bold": ("{}", "<div><strong>{label}</strong>{space}<span>{text}</span></div>"),
    "numbered": ("{}", "<div><span class=number>{number}</span>\n<p>{label}{space}{text}</p></div>\n"),
    "table": ("<table>{}</table>", "<tr><th>{label}</th><td>{text}</td></tr>\n"),
    "definitions": ("<dl>{}</dl>", "<dt>{label}</dt><dd>{text}</dd>\n"),
    "wrapped": ("<pre>{}</pre>", ""),
}


def saved(meeting: Meeting, page: Page, random: Random) -> tuple[bytes, str]:
    """The page, and the settings that were drawn for it."""
    shape, encoding = random.choice(list(SAVED_BODIES)), random.choice(["utf-8", "utf-8", "shift_jis", "euc-jp"])
    (frame, template), parentheses = SAVED_BODIES[shape], random.random() < 0.5
    numbering, width = random.choice(["{}", "{}:", "No.{}"]), random.randint(28, 48)
    rows, turns = [], itertools.count(1)
    for paragraph in meeting.paragraphs:
        space = "　" if paragraph.kind == "speech" else ""
        if shape == "wrapped":
            line = plain(paragraph.label + space + paragraph.text)
            rows += [f"{line[at : at + width]}\n" for at in range(0, len(line), width)]
        else:
            label, text = (_markup(marked, page, parentheses) for marked in (paragraph.label, paragraph.text))
            number = numbering.format(next(turns)) if label else ""
            rows.append(template.format(label=label, space=space, text=text, number=number))
    menu = "<nav><ul><li><a href=/>トップ</a><li><a href=/list>会議録の一覧</a></ul></nav>" * random.randint(0, 1)
    html = (
        f"<!DOCTYPE html><html lang=ja><head><meta charset={encoding}><title>{meeting.name}</title></head>\n"
        f"<body>{menu}{frame.format(''.join(rows))}<footer>Copyright 議会事務局</footer></body></html>"
    )
    return html.encode(encoding, "xmlcharrefreplace"), f"{shape}, {encoding}, ruby={page.ruby}, {page.numerals}"
