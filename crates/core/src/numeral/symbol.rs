//! The characters that numbers are made of.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Arabic(u8),
    Kanji(u8),
    /// ○, which is a zero only among kanji digits.
    Circle,
    /// 十, 百 or 千, as a power of ten.
    Small(u32),
    /// 万, 億 or 兆, as a power of ten.
    Big(u32),
    /// 数 or 何, in place of a digit.
    Some,
    /// 余, as in 二百余万.
    Over,
    Comma,
    /// 、, which mostly lists numbers but can group digits.
    Pause,
    Point,
    /// 点, a decimal point only among kanji digits.
    SpokenPoint,
    Space,
    LineBreak,
}

impl Symbol {
    #[inline]
    pub(super) fn of(c: char) -> Option<Self> {
        Some(match c {
            '0'..='9' => Self::Arabic(c as u8 - b'0'),
            '０'..='９' => Self::Arabic((c as u32 - '０' as u32) as u8),
            '〇' | '零' => Self::Kanji(0),
            '一' | '壱' | '壹' => Self::Kanji(1),
            '二' | '弐' | '貳' => Self::Kanji(2),
            '三' | '参' | '參' => Self::Kanji(3),
            '四' => Self::Kanji(4),
            '五' | '伍' => Self::Kanji(5),
            '六' => Self::Kanji(6),
            '七' => Self::Kanji(7),
            '八' => Self::Kanji(8),
            '九' => Self::Kanji(9),
            '○' | '◯' => Self::Circle,
            '十' | '拾' => Self::Small(1),
            '百' | '佰' => Self::Small(2),
            '千' | '阡' | '仟' => Self::Small(3),
            '万' | '萬' => Self::Big(4),
            '億' => Self::Big(8),
            '兆' => Self::Big(12),
            '数' | '數' | '何' | '幾' => Self::Some,
            '余' | '餘' => Self::Over,
            ',' | '，' => Self::Comma,
            '、' => Self::Pause,
            '.' | '．' | '・' | '･' => Self::Point,
            '点' => Self::SpokenPoint,
            ' ' | '　' | '\t' | '\u{a0}' => Self::Space,
            '\n' | '\r' => Self::LineBreak,
            _ => return None,
        })
    }

    pub(super) fn can_open(self) -> bool {
        matches!(self, Self::Arabic(_) | Self::Kanji(_) | Self::Circle | Self::Small(_) | Self::Some)
    }

    pub(super) fn digit(self) -> Option<u8> {
        match self {
            Self::Arabic(digit) | Self::Kanji(digit) => Some(digit),
            Self::Circle => Some(0),
            _ => None,
        }
    }

    pub(super) fn unit(self) -> Option<u32> {
        match self {
            Self::Small(power) | Self::Big(power) => Some(power),
            _ => None,
        }
    }

    pub(super) fn is_arabic(self) -> bool {
        matches!(self, Self::Arabic(_))
    }

    pub(super) fn is_separator(self) -> bool {
        matches!(self, Self::Comma | Self::Pause | Self::Point | Self::SpokenPoint | Self::Space | Self::LineBreak)
    }
}
