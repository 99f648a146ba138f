//! Writing systems.

/// The writing system of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Script {
    /// Chinese characters, with 々 and 〇.
    Kanji,
    /// Hiragana.
    Hiragana,
    /// Full-width katakana, with ー.
    Katakana,
    /// Latin letters of either width.
    Latin,
    /// Arabic digits of either width.
    Digit,
    /// Punctuation, symbols, white space and all else.
    Other,
}

/// Japanese changes script every few characters, so looking one up beats branching on its range.
static BASIC_PLANE: [Script; 1 << 16] = {
    let (mut scripts, mut code) = ([Script::Other; 1 << 16], 0);
    while code < scripts.len() {
        if let Some(c) = char::from_u32(code as u32) {
            scripts[code] = Script::by_range(c);
        }
        code += 1;
    }
    scripts
};

impl Script {
    /// The script of `c`.
    #[inline]
    pub fn of(c: char) -> Self {
        BASIC_PLANE.get(c as usize).copied().unwrap_or_else(|| Self::by_range(c))
    }

    const fn by_range(c: char) -> Self {
        match c {
            'ぁ'..='ゖ' => Self::Hiragana,
            '一'..='\u{9fff}'
            | '々'
            | '〇'
            | '\u{3400}'..='\u{4dbf}'
            | '\u{f900}'..='\u{faff}'
            | '\u{20000}'..='\u{3134f}' => Self::Kanji,
            'ァ'..='ヺ' | 'ー' => Self::Katakana,
            'a'..='z' | 'A'..='Z' | 'ａ'..='ｚ' | 'Ａ'..='Ｚ' => Self::Latin,
            '0'..='9' | '０'..='９' => Self::Digit,
            _ => Self::Other,
        }
    }
}

/// As [`char::is_alphanumeric`], which is slow on kana and kanji.
#[inline]
pub fn is_alphanumeric(c: char) -> bool {
    Script::of(c) != Script::Other || c.is_alphanumeric()
}

/// Whether `c` only selects a form of the character before it, as in 葛 and 辻.
#[inline]
pub fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}
