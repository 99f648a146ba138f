//! The conjugation of verbs.

/// A form of a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// 進む.
    Plain,
    /// 進み.
    Stem,
    /// 進ま, before ない.
    Negative,
    /// 進ん, before た or て.
    Euphonic,
}

/// The last kana of a five-row verb in each [`Form`].
const FIVE_ROWS: [[char; 4]; 9] = [
    ['う', 'い', 'わ', 'っ'],
    ['く', 'き', 'か', 'い'],
    ['ぐ', 'ぎ', 'が', 'い'],
    ['す', 'し', 'さ', 'し'],
    ['つ', 'ち', 'た', 'っ'],
    ['ぬ', 'に', 'な', 'ん'],
    ['ぶ', 'び', 'ば', 'ん'],
    ['む', 'み', 'ま', 'ん'],
    ['る', 'り', 'ら', 'っ'],
];

impl Form {
    /// Its name in the dictionary, as in [`Token::form`](crate::Token::form).
    pub fn name(self) -> &'static str {
        ["基本形", "連用形", "未然形", "連用タ接続"][self as usize]
    }

    /// The one that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Plain, Self::Stem, Self::Negative, Self::Euphonic].into_iter().find(|form| form.name() == name)
    }
}

/// A verb as the dictionary describes it.
#[derive(Clone, Copy, Debug)]
pub struct Verb<'a> {
    /// Its dictionary form.
    pub lemma: &'a str,
    /// Its class: 五段・マ行.
    pub conjugation: &'a str,
}

impl Verb<'_> {
    /// How it is written in `form`.
    pub fn in_form(self, form: Form) -> String {
        let Some((at, last)) = self.lemma.char_indices().next_back().filter(|_| form != Form::Plain) else {
            return self.lemma.to_owned();
        };
        let root = &self.lemma[..at];
        let row = FIVE_ROWS.iter().find(|row| row[0] == last).filter(|_| !self.conjugation.starts_with("一段"));
        if self.conjugation.starts_with("サ変") {
            let (root, kana) =
                root.strip_suffix('ず').map_or((root.trim_end_matches('す'), 'し'), |root| (root, 'じ'));
            format!("{root}{kana}")
        } else if self.conjugation.starts_with("カ変") {
            root.replace('く', if form == Form::Negative { "こ" } else { "き" })
        } else if form == Form::Euphonic && self.conjugation.contains("促音便") && last == 'く' {
            format!("{root}っ")
        } else if form == Form::Euphonic && self.conjugation.contains("ウ音便") {
            self.lemma.to_owned()
        } else {
            row.map_or_else(|| root.to_owned(), |row| format!("{root}{}", row[form as usize]))
        }
    }

    /// `suffix` as it sounds after this verb, which voices a た or て: 進んだ.
    pub fn voiced(self, suffix: &str) -> String {
        let is_voiced = self.conjugation.starts_with("五段") && self.lemma.ends_with(['ぐ', 'ぬ', 'ぶ', 'む']);
        match (suffix.strip_prefix('た'), suffix.strip_prefix('て')) {
            (Some(rest), _) if is_voiced => format!("だ{rest}"),
            (_, Some(rest)) if is_voiced => format!("で{rest}"),
            _ => suffix.to_owned(),
        }
    }
}
