//! Which speeches are debate. Every speech passes through here, so it only searches for a few words.

use shingi_core::text::{fold, tail};
use shingi_core::{SpeakerRole, Speech, phrases};

use crate::{Pattern, Side, opening_and_close, pattern};

/// Within this many characters a speaker says that the speech is debate.
const ANNOUNCEMENT: usize = 500;
/// The chair calls the next speaker in this many last characters.
const CALL_LENGTH: usize = 100;

static PROCEDURE: Pattern = pattern!(
    "(?<close>(?:討論|意見|開陳|発言)(?:を|は|も)、?(?:これで|以上で)?(?:終|省略|打ち切)|討論(?:は|も)?(?:なし|ない)|通告[はが](?:ありません|ございません)(?:でした|。)|",
    "採決(?:に入|を行|いた|し)|議題と|質疑(?:に入|を行|を許)|散会|閉会)|討論|意見の?開陳|態度の?表明|意見表明"
);
static CALL: Pattern = pattern!("(?<side>賛成|反対)(?:者|の方|の立場|の)?の?(?:討論|発言)");
static OWN_DEBATE: Pattern = pattern!(
    "討論(?:を|に|と)?(?:行います|行わせ|行いたい|いたします|します|したい|させて|参加|終わります)|(?:賛成|反対)(?:の|する)?(?:立場(?:から|で)、?|の?)意見(?:表明|開陳)?を(?:述べます|申し|させ|行います)"
);
static SIDE_WORD: Pattern = pattern!("賛成|反対|討論|異議");
static REPORT: Pattern =
    pattern!("(?:審査|委員会|委員長)[^。]*報告(?:を)?(?:いたします|します|申し上げます|させていただきます|終わります)");

/// What a speech is to the debate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Chair,
    /// A debate speech, with the side that the chair called on.
    Debate(Option<Side>),
    /// A member's speech outside debate, which may still take a side on a bill by number.
    Remark,
    Other,
}

pub(super) fn turns(speeches: &[Speech]) -> Vec<Turn> {
    let (mut is_open, mut called) = (false, None);
    let turn = |speech: &Speech| {
        if speech.role == SpeakerRole::Chair {
            called = None;
            if is_open || phrases!("討論 開陳 表明").is_in(&speech.text) {
                let text = fold(&speech.text);
                is_open = PROCEDURE.captures_iter(&text).last().map_or(is_open, |step| step.name("close").is_none());
                let call = CALL.captures_iter(tail(&text, CALL_LENGTH)).last();
                called = call.map(|call| if &call["side"] == "賛成" { Side::For } else { Side::Against });
            }
            return Turn::Chair;
        }
        if speech.role == SpeakerRole::Official || !(is_open || SIDE_WORD.is_match(&speech.text)) {
            return Turn::Other;
        }
        let ends = opening_and_close(&speech.text, ANNOUNCEMENT);
        if OWN_DEBATE.is_match(&ends) && (is_open || speech.speaker.is_some() || !ends.contains("これより")) {
            Turn::Debate(called.filter(|_| is_open))
        } else if speech.speaker.is_none() || !is_open && !may_remark(&speech.text) || REPORT.is_match(&ends) {
            Turn::Other
        } else if is_open {
            Turn::Debate(called)
        } else {
            Turn::Remark
        }
    };
    speeches.iter().map(turn).collect()
}

/// Whether one sentence of `text` has both a side and what may be a bill's number.
fn may_remark(text: &str) -> bool {
    text.contains('号')
        && text.split('。').any(|sentence| sentence.contains('号') && phrases!("賛成 反対 異議").is_in(sentence))
}
