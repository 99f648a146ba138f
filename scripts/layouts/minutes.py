"""Renders fictional minutes into many layouts, and requires the same speeches, speakers and amounts back."""

import re
import subprocess
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import web
import word
from checking import Case, Difference, Misprint, Shingi, first_difference, main
from meeting import Meeting, invent, plain
from page import Page, design
from rendering import Document

STOPS = "。、,"


def folded(text: str | None, ignored: str = "") -> str:
    """Paper does not show whether a full line that ends a sentence also ends the paragraph."""
    text = unicodedata.normalize("NFKC", text or "").replace("。\n", "。")
    return "".join(character for character in text if character not in ignored)


def unprinted(meeting: Meeting, page: Page, pdf: Path) -> Counter[str]:
    """The kana, digits and stops that Poppler does not find. Fonts give some kanji other codes."""
    text = subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, encoding="utf-8", check=True).stdout
    written = "".join(plain(paragraph.label + paragraph.text) for paragraph in meeting.paragraphs)
    for number in range(1, text.count("\f") + 1):
        written += meeting.name * bool(page.head) + page.page_number.replace("#", str(number))
    return Counter(re.findall(f"[ぁ-ん0-9{STOPS}]", folded(written))) - Counter(folded(text))


def compare_print(meeting: Meeting, page: Page, shingi: Shingi) -> Difference | None:
    """LibreOffice drops a few stops or digits at the end of justified lines, and now and then whole vertical lines."""
    lost = unprinted(meeting, page, shingi.file)
    difference = compare(meeting, shingi, ignored=STOPS + "\n" if lost else "")
    if difference and lost.keys() - set(STOPS):
        raise Misprint(f"the PDF lacks {''.join(lost.elements())[:20]}")
    return difference


def compare(meeting: Meeting, shingi: Shingi, ignored: str = "") -> Difference | None:
    speeches, amounts = shingi.rows("read"), shingi.rows("money")
    grave = first_difference(
        "speaker",
        [(speech.speaker, folded(speech.title)) for speech in meeting.speeches],
        [(row["speaker"], folded(row["title"])) for row in speeches],
    ) or first_difference(
        "amount",
        [(speech.speaker, yen) for speech in meeting.speeches for yen in speech.amounts],
        [(row["speaker"], row["yen"]) for row in amounts],
    )
    description = grave or first_difference(
        "speech",
        [(meeting.date, folded(speech.text, ignored)) for speech in meeting.speeches],
        [(row["date"], folded(row["text"], ignored)) for row in speeches],
    )
    return Difference(description, is_grave=bool(grave)) if description else None


def generate(seed: int) -> Case:
    random = Random(seed)
    page = design(random)
    meeting = invent(random, page.numerals)
    direction = "vertical" if page.vertical else "horizontal"
    check = partial(compare, meeting)
    match seed % 10:
        case 0 | 1 | 2 | 3:
            document = Document(web.printed(meeting, page), "html", "chromium")
            return Case(f"PDF from Chromium, {direction}", str(page), document, check)
        case 4 | 5 | 6 | 7:
            document = Document(word.document(meeting, page, word.Editing(), random), "docx", "libreoffice")
            return Case(
                f"PDF from LibreOffice, {direction}", str(page), document, partial(compare_print, meeting, page)
            )
        case 8:
            editing = word.edited(random)
            document = Document(word.document(meeting, page, editing, random), "docx")
            # On saving, LibreOffice restores deleted text that follows ruby.
            if random.random() < 0.3 and not (editing.revisions and page.ruby):
                document = replace(document, renderer="libreoffice", target="docx:MS Word 2007 XML")
            return Case("Word", f"{editing}, saved again by {document.renderer}, {page}", document, check)
        case _:
            html, layout = web.saved(meeting, page, random)
            return Case("HTML", layout, Document(html, "html"), check)


def is_warning(message: str) -> bool:
    """A missing date or assembly casts no doubt on who said what."""
    return "--date" not in message and "--assembly" not in message


if __name__ == "__main__":
    main(generate, is_warning)
