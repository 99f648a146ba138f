//! The total that 第1条 of a budget bill enacts.

use shingi_core::{Stage, Yen, amount, phrases, text};

/// No 第1条 has more characters.
const LONGEST_ARTICLE: usize = 300;

/// Gathers the lines outside the tables into sentences, since an article runs over several.
#[derive(Default)]
pub(super) struct Bill {
    sentence: String,
}

impl Bill {
    /// The total of an initial budget, or what a supplement adds, if `line` ends the sentence that states it.
    pub fn follow(&mut self, line: &str) -> Option<(Stage, Yen)> {
        self.sentence = text::tail(&self.sentence, LONGEST_ARTICLE).to_owned() + &text::fold(line);
        self.sentence.contains('。').then(|| enacted(&std::mem::take(&mut self.sentence)))?
    }
}

/// `歳入歳出予算の総額は、歳入歳出それぞれ5,000千円と定める`, or `…総額に…それぞれ30千円を追加し`.
fn enacted(sentence: &str) -> Option<(Stage, Yen)> {
    let (_, rest) = sentence.split_once("歳入歳出予算の総額")?;
    let sum = *amount::amounts(rest).first()?;
    let (yen, verb) = (sum.yen?, &rest[sum.span.end..]);
    if verb.starts_with("と定め") {
        Some((Stage::Initial, yen))
    } else if phrases!("を追加 を増額").starts(verb) {
        Some((Stage::Supplementary, yen))
    } else {
        verb.starts_with("を減額").then_some((Stage::Supplementary, Yen(-yen.0)))
    }
}
