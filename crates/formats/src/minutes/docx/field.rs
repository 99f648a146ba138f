//! Word's EQ fields, which hold the text that they show: furigana, 組み文字 and 囲い文字.

/// The text of a field such as `EQ \* jc2 \o\ad(\s\up 9(にんてい),認定)`, without the reading.
pub(super) fn shown(instruction: &str) -> Option<String> {
    let instruction = instruction.trim();
    instruction.get(..2).filter(|name| name.eq_ignore_ascii_case("eq"))?;
    let (_, overstruck) = instruction.split_once("\\o").or_else(|| instruction.split_once("\\O"))?;
    let (upper, lower) = halves(inside(overstruck)?)?;
    let lower = lower.trim();
    // 組み文字 stacks the two halves of a word. In the others, the first argument is a reading or a ring.
    let is_stacked = lower.starts_with("\\s");
    let text = if is_stacked { [inside(upper)?, inside(lower)?].concat() } else { lower.to_owned() };
    Some(text.replace('\\', ""))
}

fn inside(text: &str) -> Option<&str> {
    Some(text.split_once('(')?.1.rsplit_once(')')?.0)
}

/// Parts two arguments at the first separator outside brackets.
fn halves(arguments: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    arguments.split_once(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && matches!(c, ',' | ';')
    })
}
