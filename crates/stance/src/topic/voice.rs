//! Whether a sentence gives the speaker's own view, and whether that view is put in so many words on the subject.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use itertools::Itertools;
use regex::Captures;
use shingi_core::phrases;
use shingi_core::text::{Phrases, head};

use super::proposition::REDUCING;
use super::subject::Subject;
use crate::{Pattern, Side, pattern};

/// Acts that bring a thing about or keep it. Marked ⊕.
pub(super) const FURTHERING: &Phrases = phrases!(
    "推進 促進 進め 実現 実施 導入 建設 整備 設置 誘致 招致 配備 開催 制定 成立 創設 完成 着工 継続 存続 維持 堅持"
    "拡充 拡大 充実 強化 増額 増員 増や ふや 引き上げ 引上げ 踏み出 踏み切 取り組 目指 決断 成功 容認 認め 守 賛成 行"
);
/// Acts that stand in its way, besides those that take it away. Marked ⊖.
const HINDERING: &Phrases =
    phrases!("反対 断念 延期 阻止 返上 中断 見送 先送り 取りやめ とめ 止め ストップ 縮減 圧縮 抑制 節減");
/// Words that leave a side as it is: to oppose a dam's 計画 is to oppose the dam. Marked ○.
const NEUTRAL: &Phrases = phrases!(
    "計画 方針 体制 事業 制度 構想 準備 検討 政策 予算 行使 対象 早期 完全 実質 白紙 即時 全面 工事 決定 法 案 化 権"
    "費 制 料 額 等"
);

/// Within this many characters after the subject stands what is done with it.
const ACT_REACH: usize = 16;

static MARKER: LazyLock<(AhoCorasick, Vec<&str>)> = LazyLock::new(|| {
    let lists = [(FURTHERING, "⊕"), (REDUCING, "⊖"), (HINDERING, "⊖"), (NEUTRAL, "○")];
    let (words, marks): (Vec<&str>, Vec<&str>) =
        lists.into_iter().flat_map(|(words, mark)| words.list().iter().map(move |&word| (word, mark))).unzip();
    (AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(words).expect("a short list"), marks)
});

/// The words in which a view is put.
static VIEW: Pattern = pattern!(
    "(?<suggest>べきでは(?:ない(?:の|でしょう)?|ありません)か)",
    "|(?<forbid>べきで[はも]?(?:ない|ありません|なく)|[てで]は(?:なら|なり|いけ)(?:ない|ません))",
    "|(?<reject>(?:容認|賛成|賛同|同意|納得)(?:することは|は|いた)?(?:でき|しかね)(?:ま(?:せん|す)|ない|るものでは)|",
    "(?:認め|許す?)(?:られ|され|せ|る?ことは?でき|る?わけには(?:いき|まいり))(?:ません|ない|るものでは)|",
    "必要[はがも]?(?:ありません|ない)|[要い]りません|考えて(?:おり|い)ません|(?:考え|予定|つもり)は(?:あり|ござい)ません)",
    "|(?<pledge>[てで](?:まいり|いき)(?:ます|たい)|[てで]いく(?:考え|所存|決意))",
    "|(?<request>求め(?:る|て、)?|要望|要求|提案|お願い)",
    "|(?<urge>べき|[てで](?:いただきたい|ください|ほしい)|なければな(?:らない|りません)|必要があ[るり])",
    "|(?<con>反対(?:の立場(?:を表明)?|を表明)?|不要|困難)|(?<pro>賛成(?:の立場)?|評価|歓迎|支持|必要|不可欠|急務|重要)",
);
/// What follows them when the view is the speaker's, and is held now.
static OWNED: Pattern = pattern!(
    "^(?<verb>(?:を?(?:いた)?し|する|あり|ない)?(?:て(?:き|まいり)ました|ており|ておき)?(?:もの|ところ|次第|わけ|の|ん)?(?:だ|である|たい)?(?:ではないか)?",
    "(?:(?:と|というふうに)、?(?:このように|私は|強く|改めて|、)*(?:考え|思[いうっ]|認識|存じ|感じ|申し上げ)[^、。]{0,14}?)?",
    "(?:ます|ません|です|であり(?:ます)?|でございます|ではないでしょうか|ではありませんか)?)(?:[。よね、]|が、|けれども?、|$)",
);
/// What shows, later in the sentence, that the view was somebody else's or only supposed.
static DISOWNED: Pattern = pattern!(
    "と、?(?:述べ|発言|答[え弁]|主張|指摘|回答|[言い]われ|おっしゃ|あります)|(?:との|という|[等な]ど?の?)(?:さまざまな)?(?:意見|提言|答申|声|要望)|",
    "(?:意見|声)が|ならば?、|のであれば|」",
);
/// Sentences that tell what a petition asks, where others stand, or what somebody once did.
static NARRATES: Pattern = pattern!(
    "(?:請願|陳情)[^。]*は、|[市区町村県者民]は、[^。]*(?:反対|賛成)の立場|(?:[^きり]|[^て]き|[^い]り)ました。?$|でした。?$|されて(?:い|おり)ます。?$"
);
/// The rest of the subject's phrase, with its particle.
static PHRASE: Pattern = pattern!(
    "^(?:[◆⊖⊕○・の」]|への|に向けた|をする|する|こと|など|そのもの|自体)*",
    "(?:(?<topic>(?:について|につきまして|に対して|に|というの)?は|こそ|について)|[をにがもすし]|[るめむ]?$)",
);
/// An act done to the subject that comes just before.
static ACT: Pattern = pattern!("^[○のへ・]*(?:など)?(?:[をはも]、?[^、をはがの]*|に向け[たて]?|に)?[⊕⊖]");
static CLAUSE_END: Pattern = pattern!("(?:[しりてできくず]|から|ため)、");
/// Words between the subject and the view that name no other thing.
static ASIDE: Pattern = pattern!(
    "[一][刻日]も早[くい]|今(?:こそ|すぐ|後と?も?)|速やか|直ちに|断固|到底|絶対|決して|改めて|厳しく|引き続き|大変|全力を挙げて|現時点では?|",
    "きっぱり|しっかり|きち[っん]と|ぜひ|やはり|まず|私(?:たち|ども)?は|我々は|我が[党会派]+は|[都県市区町村国]が|知事[はが]?|",
    "[^ぁ-ん、◆⊖⊕]*[^ぁ-ん、◆⊖⊕○](?:として[はも]?|に対して?|に|な|く|で)",
);
/// Nothing but marks, particles and the endings of verbs.
static PLAIN: Pattern = pattern!("^[、◆⊖⊕○をにがはもとのすしるめいむみっさせてでくたこようりられ]*$");
/// Words that hold back from the act that is named.
static RESERVED: Pattern = pattern!("慎重|拙速|ない|ず[に、]");

/// How a sentence speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Voice {
    /// It gives the speaker's view of the subject itself: ダムの建設は中止すべきです.
    Outright(Side),
    /// It gives the speaker's view of something, after speaking of doing or stopping the subject.
    Leaning(Side),
    /// It asks, reports, quotes, or only touches on the subject.
    Detached,
}

impl Voice {
    /// Reads a respelled `sentence` that names `subject`.
    pub fn of(sentence: &str, subject: &Subject) -> Self {
        if NARRATES.is_match(sentence) {
            return Self::Detached;
        }
        let text = subject.heads.iter().fold(sentence.to_owned(), |text, name| text.replace(name, "◆"));
        let (mut sides, mut is_denying) = (Vec::new(), false);
        for view in VIEW.captures_iter(&text) {
            let (before, after) = (&text[..view.get_match().start()], &text[view.get_match().end()..]);
            let is_quoted = before.matches('「').count() > before.matches('」').count();
            // 反対 and 重要 are views only as predicates.
            let is_noun = ["pro", "con", "request"].iter().any(|kind| view.name(kind).is_some());
            let is_owned =
                OWNED.captures(after).is_some_and(|it| !is_noun || !it["verb"].is_empty() || view[0].ends_with('、'));
            if let Some((_, between)) =
                before.rsplit_once('◆').filter(|_| is_owned && !is_quoted && !DISOWNED.is_match(after))
            {
                is_denying |= denies(&view);
                sides.push(side(&marked(between, subject), &view));
            }
        }
        match sides.iter().flatten().all_equal_value() {
            Ok(&side) => Self::Outright(side),
            Err(None) if !sides.is_empty() => leaning(&text, subject, is_denying).map_or(Self::Detached, Self::Leaning),
            Err(_) => Self::Detached,
        }
    }
}

/// The side that `text` leans to, if it speaks of doing or stopping the subject: 保育所の整備 does, and 保育所の防災 does not.
fn leaning(text: &str, subject: &Subject, is_denying: bool) -> Option<Side> {
    let sequels = text.split('◆').skip(1).map(|after| marked(head(after, ACT_REACH), subject)).collect_vec();
    let is_acted_on = subject.is_measure || sequels.iter().any(|sequel| ACT.is_match(sequel));
    let is_opposed = is_denying || sequels.iter().any(|sequel| sequel.contains('⊖'));
    is_acted_on.then_some(if is_opposed { Side::Against } else { Side::For })
}

fn denies(view: &Captures) -> bool {
    ["forbid", "reject", "con"].iter().any(|kind| view.name(kind).is_some())
}

fn marked(text: &str, subject: &Subject) -> String {
    let text = subject.qualifiers.iter().fold(text.to_owned(), |text, word| text.replace(word, "○"));
    MARKER.0.replace_all(&text, &MARKER.1)
}

/// The side that `view` takes on the subject, if the marked words `between` the two bring in nothing else.
fn side(between: &str, view: &Captures) -> Option<Side> {
    let phrase = PHRASE.captures(between)?;
    let rest = &between[phrase[0].len()..];
    let (skipped, clause) = rest.split_at(CLAUSE_END.find_iter(rest).last().map_or(0, |end| end.end()));
    // Only a topic reaches into a later clause, and only until the next topic.
    let reaches = skipped.is_empty() || phrase.name("topic").is_some() && !skipped.replace("では", "").contains('は');
    let chain = [&phrase[0], &ASIDE.replace_all(clause, "")].concat();
    if !reaches || RESERVED.is_match(clause) || !PLAIN.is_match(&chain[phrase[0].len()..]) {
        return None;
    }
    // 検討してまいります promises nothing.
    if view.name("pledge").is_some() && clause.contains('○') && !clause.contains(['⊕', '⊖']) {
        return None;
    }
    let denials = chain.matches('⊖').count() + usize::from(denies(view));
    Some(if denials.is_multiple_of(2) { Side::For } else { Side::Against })
}
