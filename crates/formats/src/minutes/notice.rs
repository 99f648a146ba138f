//! What the user is told about how minutes were read.

use std::fmt;

use shingi_core::Message;

/// A fact about a meeting that the user may supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The day it sat.
    Date,
    /// The assembly.
    Assembly,
    /// Its name.
    Name,
}

impl Fact {
    /// Its flag, and its name in English and in Japanese.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Date => ["--date", "date", "開催日"],
            Self::Assembly => ["--assembly", "assembly", "議会名"],
            Self::Name => ["--meeting", "meeting's name", "会議名"],
        }
    }
}

/// Something to know about a file of minutes that was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MinutesNotice {
    /// No line names a speaker.
    NoLabels,
    /// Lines are shaped like a turn, but their speaker was not understood.
    MissedLabels {
        /// How many.
        count: usize,
        /// How the first begins.
        first: String,
    },
    /// Much of the text stands under no label.
    Unlabelled {
        /// How much.
        percent: usize,
    },
    /// Speeches hold words that belong to someone in another role, so a label may have been lost.
    OtherSpeaker {
        /// How many.
        count: usize,
        /// Under whose name the first stands.
        speaker: String,
        /// The words.
        first: String,
    },
    /// At least this many sentences that sound spoken are in no speech.
    LeftOut(usize),
    /// Text boxes beside the speeches were left out.
    TextBoxes {
        /// How many.
        count: usize,
        /// How the first begins.
        first: String,
    },
    /// This many records of a Diet reply are contents, indexes or appendices.
    SpeechlessRecords(usize),
    /// The file does not give the day.
    NoDate,
    /// The file does not name the assembly.
    NoAssembly,
    /// The assembly is taken to be that of this government, which the speeches name most.
    AssemblyInferred(String),
    /// The file contradicts what the user gave.
    Overruled {
        /// What they disagree on.
        fact: Fact,
        /// What the user gave.
        given: String,
        /// What the file says.
        stated: String,
    },
    /// A date cell holds this, which is no date.
    UnreadDate(String),
    /// This many characters are broken.
    Undecoded(usize),
    /// This many sheets of a workbook hold no speeches.
    UnreadSheets(usize),
    /// A page nests too deep for its style sheet to be applied.
    StyleSheetUnread,
    /// This many meetings in a listing of speeches are in another of the files given.
    AlsoInOtherFile(usize),
    /// It holds the hits of a search.
    SearchHits,
    /// It is one page of a reply.
    OnePage {
        /// The records in it.
        here: u64,
        /// The records in the whole result.
        all: u64,
    },
}

impl fmt::Display for MinutesNotice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let english = self.english();
        match self {
            Self::NoDate => write!(out, "{english}; give it with --date"),
            Self::NoAssembly => write!(out, "{english}; give it with --assembly"),
            Self::AssemblyInferred(_) => write!(out, "{english}; --assembly gives another"),
            Self::Overruled { fact, given, stated } => {
                write!(out, "{} {given} is not used, since the file says {stated}", fact.names()[0])
            }
            _ => out.write_str(&english),
        }
    }
}

impl Message for MinutesNotice {
    fn english(&self) -> String {
        match self {
            Self::NoLabels => "no speaker labels were found, so the text has no named speaker".to_owned(),
            Self::MissedLabels { count, first } => format!(
                "lines that look like a speaker's label were not understood, and their words stay in the speech before them: {count}, the first “{first}”"
            ),
            Self::Unlabelled { percent } => format!(
                "{percent}% of the text stands under no speaker's label, so it has no named speaker; its labels may be in a style that is not read"
            ),
            Self::OtherSpeaker { count, speaker, first } => format!(
                "speeches that seem to hold another person's words, as when a label is lost: {count}, the first by {speaker} at “{first}”"
            ),
            Self::LeftOut(count) => format!(
                "at least {count} sentences that sound spoken were taken for front matter or printed papers, and left out; their speaker's label may be missing"
            ),
            Self::TextBoxes { count, first } => {
                format!("text boxes that hold no speech were left out: {count}, the first “{first}”")
            }
            Self::SpeechlessRecords(count) => {
                format!("{count} record(s) without speeches, such as 目次, 索引 and 附録, were passed over")
            }
            Self::NoDate => "the date of the meeting is not stated".to_owned(),
            Self::NoAssembly => "the assembly is not stated".to_owned(),
            Self::AssemblyInferred(government) => format!(
                "the assembly is not stated; it is taken to be that of {government}, which the speeches name most"
            ),
            Self::Overruled { fact, given, stated } => {
                format!("the {} given, {given}, is not used, since the file says {stated}", fact.names()[1])
            }
            Self::UnreadDate(written) => format!("the date “{written}” is not year, month and day, so it is left out"),
            Self::Undecoded(count) => format!("{count} character(s) could not be decoded and are shown as \u{fffd}"),
            Self::UnreadSheets(count) => format!("{count} sheet(s) without a speaker and a text column were not read"),
            Self::StyleSheetUnread => {
                "the page nests too deep for its style sheet to be applied, so text that it hides may be read"
                    .to_owned()
            }
            Self::AlsoInOtherFile(count) => format!(
                "it is a listing that shingi wrote, and {count} meeting(s) in it are in another file given, so they are not read twice"
            ),
            Self::SearchHits => {
                "holds the speeches that matched a search, not whole meetings, so many answers are missing".to_owned()
            }
            Self::OnePage { here, all } => format!("is one page of a longer result: {here} of {all} records"),
        }
    }

    fn japanese(&self) -> String {
        match self {
            Self::NoLabels => {
                "「○町長（甲野一郎君）」のような発言者の表示が見つからないため、全文を発言者不明として扱いました。"
                    .to_owned()
            }
            Self::MissedLabels { count, first } => format!(
                "発言者の表示らしいのに読み取れない行が{count}行あり、直前の人の発言に含めました（最初は「{first}」）。別の人の発言なら、「○町長（甲野一郎君）」の形に直してください。"
            ),
            Self::Unlabelled { percent } => format!(
                "本文の{percent}％に発言者の表示がなく、発言者不明として扱いました。表示があるのに読めていない場合は、「○町長（甲野一郎君）」の形に直してください。"
            ),
            Self::OtherSpeaker { count, speaker, first } => format!(
                "別の人の言葉が混じっているように見える発言が{count}件あります（最初は{speaker}の発言の「{first}」）。発言者の表示が抜けていないか確かめてください。"
            ),
            Self::LeftOut(count) => format!(
                "発言らしい文が{count}文以上、前書きや添付資料とみなされて除かれています。発言者の表示が抜けていないか確かめてください。"
            ),
            Self::TextBoxes { count, first } => {
                format!("発言ではないテキストボックス{count}個は読みませんでした（最初は「{first}」）。")
            }
            Self::SpeechlessRecords(count) => {
                format!("目次・索引・附録など、発言のない記録{count}件は読みませんでした。")
            }
            Self::NoDate => "会議の開催日が書かれていません。".to_owned(),
            Self::NoAssembly => "議会名が書かれていません。".to_owned(),
            Self::AssemblyInferred(government) => {
                format!("議会名が書かれていないため、発言に最も多く出てくる{government}の議会として扱いました。")
            }
            Self::Overruled { fact, given, stated } => {
                format!(
                    "ファイルに「{stated}」とあるため、指定された{}「{given}」は使いませんでした。",
                    fact.names()[2]
                )
            }
            Self::UnreadDate(written) => {
                format!("日付「{written}」を読み取れないため、開催日なしとしました。年、月、日の順に書いてください。")
            }
            Self::Undecoded(count) => format!("文字化けが{count}字あり、「\u{fffd}」と表示しています。"),
            Self::UnreadSheets(count) => format!("発言者と発言内容の列がないシート{count}枚は読みませんでした。"),
            Self::StyleSheetUnread => {
                "ページの入れ子が深すぎてスタイルシートを適用できず、非表示の文字も読んだ可能性があります。".to_owned()
            }
            Self::AlsoInOtherFile(count) => {
                format!("shingiが作った発言の一覧です。ほかのファイルにもある会議{count}件は、重ねて読みませんでした。")
            }
            Self::SearchHits => "会議全体ではなく、検索に一致した発言だけのため、答弁の多くが欠けています。".to_owned(),
            Self::OnePage { here, all } => format!("検索結果{all}件のうち、{here}件だけが入っています。"),
        }
    }

    fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::NoDate
                | Self::NoAssembly
                | Self::Overruled { .. }
                | Self::SpeechlessRecords(_)
                | Self::AlsoInOtherFile(_)
        )
    }
}
