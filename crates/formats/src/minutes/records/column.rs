//! What a column or a JSON key holds, going by its name.

use shingi_core::text;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::minutes) enum Column {
    Text,
    Name,
    Speaker,
    Title,
    Position,
    Party,
    Role,
    Date,
    Year,
    Month,
    Day,
    Meeting,
    Assembly,
    Government,
    Url,
    Line,
    Volume,
    /// A JSON array of the records of one meeting.
    Speeches,
}

/// The headers of each column, folded to lower case without separators.
const HEADERS: [(Column, &str); 18] = [
    (
        Column::Text,
        "text utterance speech body content speechtext transcript message 発言要旨 発言の要旨 発言の内容 \
         発言全文 発言テキスト 発言 発言内容 本文 内容 発言本文 テキスト 発言文",
    ),
    (Column::Name, "speakername membername 話者名 発言者名 発言者氏名"),
    (Column::Speaker, "speaker name 発言者 話者 氏名 名前 議員名"),
    (Column::Title, "title"),
    (Column::Position, "position speakerposition speakertitle 役職 役職名 肩書 肩書き 職名 発言者役職"),
    (Column::Party, "party group speakergroup 会派 会派名 所属会派 政党"),
    (Column::Role, "role speakerrole"),
    (Column::Date, "date meetingdate datetime 日時 開催日時 日付 開催日 年月日 開催年月日 会議日 発言日"),
    (Column::Year, "year"),
    (Column::Month, "month"),
    (Column::Day, "day"),
    (Column::Meeting, "meeting meetingname nameofmeeting 会議 会議名 会議名称"),
    (Column::Assembly, "assembly nameofhouse 議会 議会名 院名"),
    (Column::Government, "government prefecture municipality 自治体 自治体名"),
    (Column::Url, "url"),
    (Column::Line, "line"),
    (Column::Volume, "volume"),
    (Column::Speeches, "speeches utterances statements records items data minutes"),
];

impl Column {
    pub(super) const COUNT: usize = HEADERS.len();

    pub(in crate::minutes) fn of(header: &str) -> Option<Self> {
        let folded = if header.is_ascii() { header.to_owned() } else { text::fold(header) };
        let key = folded.split('(').next()?.to_lowercase().replace([' ', '_', '-'], "");
        HEADERS.iter().find(|(_, names)| names.split(' ').any(|name| name == key)).map(|&(column, _)| column)
    }
}
