//! Findings as flat records, with positions in characters. Listings, exports and the web app all
//! show these, so a field has one name and meaning everywhere.

mod amount;
mod promise;
mod question;
mod speech;
mod stance;
mod verdict;

pub use amount::AmountRow;
pub use promise::{LaterMention, PromiseFilter, PromiseRow};
pub use question::QuestionRow;
pub use speech::{Quotation, Quoter, SpeechRow};
pub use stance::StanceRow;
pub use verdict::VerdictRow;
