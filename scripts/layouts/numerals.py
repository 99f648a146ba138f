"""Numbers and amounts, in the ways that minutes write them."""

from typing import Literal

Style = Literal["68億4,000万", "68億4000万", "６８億４，０００万", "6,840,000千", "六十八億四千万", "六八億四〇〇〇万"]
KANJI = str.maketrans("0123456789", "〇一二三四五六七八九")
WIDE = str.maketrans("0123456789,", "０１２３４５６７８９，")


def number(value: int, style: Style) -> str:
    """A number below 10,000."""
    match style:
        case "六十八億四千万":
            places = zip(f"{value:04}", ["千", "百", "十", ""], strict=True)
            return "".join(
                (digit.translate(KANJI) if digit != "1" or not unit else "") + unit
                for digit, unit in places
                if digit != "0"
            )
        case "六八億四〇〇〇万":
            return str(value).translate(KANJI)
        case "６８億４，０００万":
            return f"{value:,}".translate(WIDE)
        case "68億4000万":
            return str(value)
        case _:
            return f"{value:,}"


def amount(yen: int, style: Style) -> str:
    if style == "6,840,000千":
        return f"{yen:,}円" if yen % 1000 or yen < 100_000 else f"{yen // 1000:,}千円"
    groups = [(yen // 10**8, "億"), (yen // 10**4 % 10**4, "万"), (yen % 10**4, "")]
    return "".join(number(value, style) + unit for value, unit in groups if value) + "円"
