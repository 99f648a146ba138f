//! The number formats that change what a figure in a workbook is seen to be.

use crate::budget::Unit;

/// What a format such as `#,##0,"千円"` does to a value, rounding apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct NumberFormat {
    /// Each comma after the digits divides the value by a thousand.
    commas: i32,
    unit: Option<Unit>,
}

impl NumberFormat {
    /// `None` for a format that neither scales nor names a unit, or that sets text among the digits.
    pub fn parse(code: &str) -> Option<Self> {
        let positive =
            code.split(';').next().filter(|section| !section.contains("\\.") && !section.contains("\".\""))?;
        let shown = without_layout(positive);
        let suffix = shown.trim_start_matches(['#', '0', '?', ',', '.']);
        let digits = shown.strip_suffix(suffix).filter(|digits| !digits.is_empty())?;
        let commas = (digits.len() - digits.trim_end_matches(',').len()).try_into().ok()?;
        let unit = match suffix {
            "" => None,
            _ => Some(suffix.parse().ok().filter(|_| suffix.contains('円'))?),
        };
        (commas > 0 || unit.is_some()).then_some(Self { commas, unit })
    }

    /// `value` as a cell of text would state it.
    pub fn show(self, value: f64) -> String {
        let figure = value / 1000_f64.powi(self.commas);
        self.unit.map_or_else(|| figure.to_string(), |unit| format!("{figure}（{unit}）"))
    }
}

/// `section` without its colour, padding and quoting.
fn without_layout(section: &str) -> String {
    let (mut shown, mut rest) = (String::new(), section.chars());
    while let Some(c) = rest.next() {
        match c {
            '[' => _ = rest.find(|&c| c == ']'),
            '_' | '*' => _ = rest.next(),
            '"' | '\\' | ' ' | '　' => {}
            _ => shown.push(c),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_unit_or_a_scale_changes_a_figure() {
        for (code, shown) in [
            (r#"#,##0"千円""#, Some("1500000（千円）")),
            (r#"[Blue]#,##0\ \円_);[Red]-#,##0"円""#, Some("1500000（円）")),
            (r#"0.0,,"百万円""#, Some("1.5（百万円）")),
            ("#,##0,", Some("1500")),
            ("#,##0_ ", None),
            ("General", None),
            (r#"#,##0"人""#, None),
            (r#"0"億"0000"万円""#, None),
            (r#"0\.0,"万円""#, None),
        ] {
            assert_eq!(NumberFormat::parse(code).map(|format| format.show(1_500_000.0)).as_deref(), shown, "{code}");
        }
    }
}
