//! What a title says of the part that its holder plays.

use shingi_core::phrases;
use shingi_core::text::Phrases;

use super::title::is_seat;

/// Bodies of the executive whose heads and members share their titles with the assembly's.
const BOARDS: &Phrases = phrases!(
    "教育委員 選挙管理 選管 監査 公安委員 人事委員 農業委員 公平委員 労働委員 収用委員 評価審査 規制委員 公正取引"
    "政府 事務局 説明員 職員"
);

/// What a title says of its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Office {
    /// 議長 and deputies, who preside over a plenary sitting.
    Speaker,
    /// Presides over a committee.
    CommitteeChair,
    /// Presides at times, and asks questions at others.
    Deputy,
    Member,
    Official,
}

impl Office {
    /// What `title` says of its holder. 主査 chairs in the Diet and is a junior official elsewhere.
    pub(super) fn of(title: &str, national: bool) -> Self {
        let post = title.trim_end_matches("代理").trim_end_matches("代行").trim_end_matches("職務");
        if is_seat(title) {
            Self::Member
        } else if BOARDS.is_in(title) {
            Self::Official
        } else if post.ends_with("議長") {
            Self::Speaker
        } else if phrases!("副委員長 副座長 副会長 副主査 年長委員").ends(post) && (national || !post.ends_with("主査"))
        {
            Self::Deputy
        } else if phrases!("委員長 座長 分科会長 部会長 調査会長 審査会長").ends(post)
            || post == "会長"
            || (national && post == "主査")
        {
            Self::CommitteeChair
        } else if national && post == "理事" {
            Self::Deputy
        } else if national && phrases!("議員 衆議院議員 参議院議員").has(post) {
            // In the Diet these are the sponsors of a bill, who answer for it.
            Self::Official
        } else if phrases!("議員 委員 分科員 提出者").ends(post) {
            Self::Member
        } else {
            Self::Official
        }
    }
}
