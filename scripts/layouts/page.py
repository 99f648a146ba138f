"""How minutes are set on paper, whichever program sets them."""

import re
from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

from numerals import Style

PAPERS = [(210, 297), (210, 297), (182, 257), (297, 210)]
FONTS = ["IPAMincho", "IPAPMincho", "IPAGothic", "IPAPGothic", "Noto Serif CJK JP", "Noto Sans CJK JP"]
PAGE_NUMBERS = ["", "#", "#", "- # -", "－#－", "（#）", "#ページ"]
Labels = Literal["run in", "hanging", "alone", "tabbed", "table"]
# Only LibreOffice numbers lines, and only Chromium prints the others.
Extra = Literal["", "line numbers", "browser heads", "side head", "watermark", "floated labels"]
MM_PER_POINT = 25.4 / 72


@dataclass(frozen=True)
class Page:
    paper: tuple[int, int]
    """Millimetres, as is the margin."""
    margin: int
    vertical: bool
    numerals: Style
    combined_digits: int
    """In vertical text, a number of up to this many digits stands in one square (縦中横)."""
    columns: int
    gap: float
    """In characters, as are the leading and the tracking."""
    column_rule: bool
    balanced: bool
    title_spans: bool
    font: str
    size: float
    leading: float
    tracking: float
    justified: bool
    labels: Labels
    bold_labels: bool
    ruby: bool
    head: Literal["", "left", "center", "right"]
    page_number: str
    """With # for the number."""
    label_width: int
    """The characters that a label has in a table or before a tab."""
    centred_labels: bool
    """Whether a label stands in the middle of its cell, and not at the top."""
    mirrored: bool
    """Whether facing pages have a wider margin at the spine, in Chromium."""
    extra: Extra

    def squares(self, text: str) -> list[tuple[str, bool]]:
        """Each stretch of `text`, and whether it stands in one square."""
        if not self.combined_digits:
            return [(text, False)]
        parts = re.split(rf"(?<![0-9,])([0-9]{{1,{self.combined_digits}}})(?![0-9,])", text)
        return [(part, at % 2 == 1) for at, part in enumerate(parts) if part]


def design(random: Random) -> Page:
    def chance(share: float) -> bool:
        return random.random() < share

    vertical = chance(0.45)
    combinable: Style = "68億4000万"
    numerals = random.choice([*get_args(Style), *[combinable] * 3 * vertical])
    paper, margin = random.choice(PAPERS), random.choice([15, 18, 20, 25, 30, 35])
    size, gap = random.choice([8, 9, 10, 10.5, 10.5, 11, 12, 14]), random.choice([1, 1.5, 2, 2, 2, 3, 4])
    tracking = random.choice([0, 0, 0, 0.05, 0.1, 0.25])
    characters = (paper[vertical] - 2 * margin) / (size * MM_PER_POINT) / (1 + tracking)
    columns = random.choice([count for count in [1, 2, 3] if count == 1 or (characters + gap) / count - gap >= 14])
    ruby = chance(0.3)
    in_columns: tuple[Labels, ...] = ("run in", "run in", "hanging", "alone")
    labels = random.choice(get_args(Labels) if columns == 1 else in_columns)
    return Page(
        paper=paper,
        margin=margin,
        vertical=vertical,
        numerals=numerals,
        combined_digits=random.choice([0, 2, 2, 3, 4]) if vertical and numerals[0].isascii() else 0,
        columns=columns,
        gap=gap,
        column_rule=chance(0.25),
        balanced=chance(0.5),
        title_spans=chance(0.5),
        font=random.choice(FONTS),
        size=size,
        leading=random.choice([1.7, 2, 2.2] if ruby else [1.2, 1.5, 1.7, 2]),
        tracking=tracking,
        justified=chance(0.5),
        labels=labels,
        bold_labels=chance(0.4),
        ruby=ruby,
        head=random.choice(["", "", "left", "center", "right"]),
        page_number=random.choice(PAGE_NUMBERS),
        label_width=random.choice([7, 10, 13]) if labels == "table" or characters < 32 else 17,
        centred_labels=chance(0.4),
        mirrored=chance(0.25),
        extra=random.choice(get_args(Extra)) if chance(0.7) else "",
    )
