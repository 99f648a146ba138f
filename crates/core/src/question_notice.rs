//! The 質問通告: what a member gave notice of asking.

/// The subjects that one member announced before a sitting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuestionNotice {
    /// The member, as the minutes name them.
    pub member: String,
    /// The subjects, in the member's order.
    pub subjects: Vec<NoticeSubject>,
}

/// One numbered subject of a [`QuestionNotice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoticeSubject {
    /// Its title.
    pub title: String,
    /// The points listed under it.
    pub details: String,
}
