//! The reader's words for what the analyses find.

use shingi_core::amount::Kind;
use shingi_core::{BudgetSide, Date, FiscalYear, Message, Notice, RowSource, Stage, Yen};
use shingi_findings::AnswerKind;
use shingi_findings::newsletter::Placement;
use shingi_money::{Agreement, Role};
use shingi_stance::Basis;
use shingi_verify::Reason;

/// The language of headings and labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    /// 日本語.
    #[default]
    Japanese,
    /// English.
    English,
}

impl std::str::FromStr for Lang {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        [Self::Japanese, Self::English]
            .into_iter()
            .find(|lang| lang.code().eq_ignore_ascii_case(code))
            .ok_or("the languages are ja and en")
    }
}

impl Lang {
    /// The one of two wordings that is in this language.
    pub fn pick<T>(self, japanese: T, english: T) -> T {
        match self {
            Self::Japanese => japanese,
            Self::English => english,
        }
    }

    /// `ja` or `en`.
    pub fn code(self) -> &'static str {
        self.pick("ja", "en")
    }

    /// What `message` says on a page.
    pub fn message(self, message: &dyn Message) -> String {
        match self {
            Self::Japanese => message.japanese(),
            Self::English => message.english(),
        }
    }

    /// A notice, after the name of its file without the folders.
    pub fn notice(self, notice: &Notice) -> String {
        let file = notice.file.as_ref().map(|file| format!("{}{}", crate::file_name(file), self.pick("：", ": ")));
        file.unwrap_or_default() + &self.message(&*notice.message)
    }

    /// Where a budget row stands, without the folders of its file.
    pub fn source(self, RowSource { file, place }: &RowSource) -> String {
        let file = crate::file_name(file);
        self.pick(format!("{file}、{}", RowSource::japanese_place(place)), format!("{file}, {place}"))
    }

    /// A sum of money.
    pub fn yen(self, yen: Yen) -> String {
        match self {
            Self::Japanese => yen.to_string(),
            Self::English => yen.grouped() + " yen",
        }
    }

    /// A day.
    pub fn date(self, date: Date) -> String {
        self.pick(format!("{}年{}月{}日", date.year(), date.month(), date.day()), date.to_string())
    }

    /// The date, assembly and name of a meeting, or else its file.
    pub fn meeting(self, date: Option<Date>, assembly: Option<&str>, name: Option<&str>, file: &str) -> String {
        let assembly = assembly.filter(|assembly| !name.is_some_and(|name| name.contains(assembly)));
        let date = date.map(|date| self.date(date));
        let parts: Vec<&str> = [date.as_deref(), assembly, name].into_iter().flatten().collect();
        if parts.is_empty() { crate::file_name(file).to_owned() } else { parts.join(" ") }
    }

    /// Which budget a row is from: `令和7年度 当初 歳出`.
    pub fn edition(self, year: Option<FiscalYear>, stage: Stage, side: BudgetSide) -> String {
        let year = year.map(|year| self.pick(format!("{year} "), format!("FY{} ", year.0))).unwrap_or_default();
        let stage = match stage {
            Stage::Initial => self.pick("予算", "budget"),
            Stage::Supplementary => self.pick("補正予算", "supplementary budget"),
            Stage::Settled => self.pick("決算", "settlement"),
        };
        format!("{year}{stage}{}", if side == BudgetSide::Revenue { self.pick("（歳入）", " (revenue)") } else { "" })
    }

    /// What an amount does in the argument.
    pub fn role(self, role: Role) -> &'static str {
        match role {
            Role::Past => self.pick("過去・決定事項", "Past or decided"),
            Role::Future => self.pick("予算・見積", "Budget or estimate"),
            Role::Example => self.pick("例示・参考", "Example"),
            Role::Opinion => self.pick("意見・提案・質問", "Opinion or question"),
            Role::Claim => self.pick("その他の主張", "Other claim"),
            Role::NotMoney => self.pick("金額ではない", "Not money"),
            Role::Other => self.pick("その他", "Other"),
        }
    }

    /// How a spoken figure relates to its row.
    pub fn agreement(self, agreement: Agreement) -> &'static str {
        match agreement {
            Agreement::Equal => self.pick("予算額と一致", "Equal"),
            Agreement::Rounded => self.pick("概数で一致", "Equal after rounding"),
            Agreement::LastYear => self.pick("前年度額と一致", "Last year's figure"),
            Agreement::Change => self.pick("増減額と一致", "The change"),
            Agreement::OtherFigure => self.pick("別の数字", "Another figure"),
        }
    }

    /// What an answer does about the thing asked for.
    pub fn answer_kind(self, kind: AnswerKind) -> &'static str {
        match kind {
            AnswerKind::Commit => self.pick("実施する", "Will do"),
            AnswerKind::Consider => self.pick("検討する", "Will consider"),
            AnswerKind::Decline => self.pick("否定・困難", "Declines"),
            AnswerKind::Ongoing => self.pick("実施中・努力", "Under way"),
            AnswerKind::Inform => self.pick("説明", "Informs"),
        }
    }

    /// A due time in the speaker's `words`, with the last day that they can mean.
    pub fn due(self, words: &str, date: Option<Date>) -> String {
        let date = date.map(|date| self.pick(format!("（〜{}）", self.date(date)), format!(" (by {date})")));
        format!("{}{}{}", self.pick("時期：", "Due: "), shingi_core::text::fold(words), date.unwrap_or_default())
    }

    /// Whether a newsletter prints an exchange.
    pub fn placement(self, placement: Placement) -> &'static str {
        match placement {
            Placement::Printed => self.pick("載せる", "Print"),
            Placement::Merged => self.pick("前の質疑にまとめる", "Merge with the one above"),
            Placement::Dropped => self.pick("載せない", "Leave out"),
        }
    }

    /// The caution that goes with promises.
    pub fn promise_note(self) -> &'static str {
        self.pick(
            "実施や検討を述べた発言のうち、確かなものだけを載せています。守られたかどうかは判定していません。",
            "Only sentences that surely undertake or will consider something are listed. Whether one was kept is not judged.",
        )
    }

    /// The caution that goes with every page.
    pub fn machine_note(self) -> &'static str {
        self.pick("役割、予算項目との対応、要約、賛否は機械による判定で、誤りを含みます。引用する前に原文を確かめてください。「?」は確度の低い判定です。", "Roles, links, summaries and stances are a machine's judgements, and some are wrong. Read the source before you quote one. A question mark means low confidence.")
    }

    /// The caution that goes with amounts set against a budget.
    pub fn other_figure_note(self) -> &'static str {
        self.pick(
            "「別の数字」は内訳、単価、試算などであることが多く、誤りを意味しません。",
            "“Another figure” is often a part, a price or an estimate. It does not mean an error.",
        )
    }

    /// The caution that goes with stances, or what stands in their place.
    pub fn stance_note(self, has_stances: bool) -> &'static str {
        if !has_stances {
            return self.pick("議案への賛否を述べた討論は見つかりませんでした。", "No debate on a bill was found.");
        }
        self.pick(
            "討論で述べられた立場で、採決の記録ではありません。「推定」は、明言がなく推定したものです。各欄から根拠の発言に移れます。",
            "These are sides taken in debate, not a record of the vote. An inferred one was not stated. Each links to its evidence.",
        )
    }

    /// Why an amount has no value; empty where that is plain.
    pub fn kind(self, kind: Kind) -> &'static str {
        match kind {
            Kind::Yen | Kind::Free => "",
            Kind::Vague => self.pick("幅のある額", "No single value"),
            Kind::Malformed => self.pick("数値にできない表記", "Not a possible number"),
            Kind::Fractional => self.pick("1円未満を含む", "Not whole yen"),
            Kind::Foreign => self.pick("外貨", "Another currency"),
        }
    }

    /// For or against.
    pub fn side(self, side: shingi_stance::Side) -> &'static str {
        self.pick(side.word(), if side == shingi_stance::Side::For { "For" } else { "Against" })
    }

    /// How a side is known.
    pub fn basis(self, basis: Basis) -> &'static str {
        match basis {
            Basis::Stated => self.pick("明言", "stated"),
            Basis::Inferred => self.pick("推定", "inferred"),
        }
    }

    /// What a user corrected, from its name in an `edited` field.
    pub fn edit(self, name: &str) -> &'static str {
        match name {
            "role" => self.pick("役割", "role"),
            "link" => self.pick("予算項目", "budget row"),
            "pairing" => self.pick("答弁の対応", "pairing"),
            "topic" => self.pick("小見出し", "subheading"),
            "headline" => self.pick("見出し", "headline"),
            "placement" => self.pick("掲載", "placement"),
            "question" => self.pick("質問の要約", "question's summary"),
            "answer" => self.pick("答弁の要約", "answer's summary"),
            _ => self.pick("要約", "summary"),
        }
    }

    /// The mark on a finding that a user corrected.
    pub fn edited(self, name: &str) -> String {
        self.pick(format!("利用者が{}を修正", self.edit(name)), format!("User's {}", self.edit(name)))
    }

    /// Why a claim or summary is not supported.
    pub fn reason(self, reason: &Reason) -> String {
        let recorded = reason.recorded.as_ref().map(|words| format!("（会議録では「{words}」）")).unwrap_or_default();
        self.pick(format!("{}「{}」{recorded}", reason.kind.japanese(), reason.claimed), reason.to_string())
    }
}
