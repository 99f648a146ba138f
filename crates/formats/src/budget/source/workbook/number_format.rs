//! The number formats that change what a figure in a workbook is seen to be.

use crate::budget::TableUnit;
use crate::budget::source::Scale;

const DIGITS: [char; 3] = ['#', '0', '?'];

/// What a format such as `#,##0,"千円"` does to a value, rounding apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct NumberFormat {
    /// The places by which the point moves left: three for each comma after the digits, and one for
    /// each digit after a point that is only text.
    places: u8,
    unit: Option<TableUnit>,
}

impl NumberFormat {
    /// `None` for a format that neither scales nor names a unit.
    pub fn parse(code: &str) -> Option<Self> {
        let marks = first_section(code);
        let is_digit = |&(c, is_text): &(char, bool)| !is_text && DIGITS.contains(&c);
        let (first, last) = (marks.iter().position(is_digit)?, marks.iter().rposition(is_digit)?);
        let after = &marks[last + 1..];
        let commas =
            after.iter().take_while(|&&mark| matches!(mark, (',' | '.', false))).filter(|mark| mark.0 == ',').count();
        let point = marks[first..last].iter().position(|&mark| mark == ('.', true));
        let decimals = point.map_or(0, |point| marks[first + point..].iter().filter(|mark| is_digit(mark)).count());
        let suffix: String = after.iter().map(|mark| mark.0).filter(|c| c.is_alphabetic()).collect();
        let unit = match &*suffix {
            "K" | "k" => Some(TableUnit::Thousand),
            "M" => Some(TableUnit::Million),
            _ => suffix.parse().ok(),
        };
        let places = u8::try_from(commas * 3 + decimals).ok().filter(|&places| places <= 18)?;
        (places > 0 || unit.is_some()).then_some(Self { places, unit })
    }

    /// `value` as a cell of text would state it.
    pub fn show(self, value: f64) -> String {
        let figure = value / 10_f64.powi(self.places.into());
        self.unit.map_or_else(|| figure.to_string(), |unit| format!("{figure}（{unit}）"))
    }

    /// What the text of a cell in this format leaves unsaid.
    pub fn scale(self, is_number: bool) -> Option<Scale> {
        match is_number {
            true => self.unit.is_none().then_some(Scale::Applied(self.places)),
            false => (self.places > 0).then_some(Scale::Unapplied),
        }
    }
}

/// The characters of the section for positive values, without its colour and padding, each with whether it is text.
fn first_section(code: &str) -> Vec<(char, bool)> {
    let code = code.replace("General", "#").replace("G/標準", "#");
    let (mut marks, mut rest) = (Vec::new(), code.chars());
    while let Some(c) = rest.next() {
        match c {
            ';' => break,
            '[' => _ = rest.find(|&c| c == ']'),
            '_' | '*' => _ = rest.next(),
            '"' => marks.extend(rest.by_ref().take_while(|&c| c != '"').map(|c| (c, true))),
            '\\' | '!' => marks.extend(rest.next().map(|c| (c, true))),
            _ => marks.push((c, false)),
        }
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_unit_or_a_scale_changes_a_figure() {
        for (code, shown) in [
            (r##"#,##0"千円""##, Some("1500000（千円）")),
            (r##"[Blue]#,##0\ \円_);[Red]-#,##0"円""##, Some("1500000（円）")),
            (r##"0.0,,"百万円""##, Some("1.5（百万円）")),
            ("#,##0,", Some("1500")),
            (r##""¥"#,##0,;"△"#,##0,"##, Some("1500")),
            (r##"[$¥-411]#,##0,"千""##, Some("1500（千円）")),
            (r##"#,##0,"（千円）""##, Some("1500（千円）")),
            (r##"General"千円""##, Some("1500000（千円）")),
            (r##"0"億"0000"万円""##, Some("1500000（万円）")),
            (r##"0\.0,"万円""##, Some("150（万円）")),
            (r##"0"."0000"万円""##, Some("150（万円）")),
            ("#,##0_ ", None),
            (r##""¥"#,##0"##, None),
            ("General", None),
            (r##"#,##0"人""##, None),
            ("mmm d, yyyy", None),
        ] {
            assert_eq!(NumberFormat::parse(code).map(|format| format.show(1_500_000.0)).as_deref(), shown, "{code}");
        }
    }
}
