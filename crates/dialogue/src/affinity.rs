//! How well each piece of a reply fits each point raised.

use shingi_core::Meeting;
use shingi_core::text::tail;
use shingi_japanese::spelling::respell;
use shingi_learn::retrieval::{Index, Term, Weighting, counted, terms};

use crate::question::Point;
use crate::reply::Piece;

/// A member names who is to answer within this many characters of the question's end.
const ENDING: usize = 40;

/// The terms that texts are compared by. Respelling brings in the nouns in hiragana, which [`terms`] passes over.
pub(crate) fn content_terms(text: &str) -> Vec<Term> {
    terms(&respell(text))
}

/// The evidence that one piece answers one point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Affinity {
    /// The cosine of the two texts.
    pub wording: f32,
    /// The share of the piece's subject that the point mentions, more so in its asking sentences.
    pub subject: f32,
    /// 1 when the point names this speaker to answer it, -1 when it names another.
    pub addressed: f32,
}

impl Affinity {
    /// The evidence of the words, as one number.
    pub fn fit(self) -> f32 {
        self.wording + 0.3 * self.subject
    }

    /// The more of each.
    pub fn max(self, other: Self) -> Self {
        let (wording, subject) = (self.wording.max(other.wording), self.subject.max(other.subject));
        Self { wording, subject, addressed: self.addressed.max(other.addressed) }
    }
}

/// For each piece, its affinity to each point.
pub(crate) fn affinities(meeting: &Meeting, points: &[Point], pieces: &[Piece]) -> Vec<Vec<Affinity>> {
    let asking: Vec<String> = points
        .iter()
        .map(|point| point.asks.iter().map(|ask| ask.slice(&meeting.speeches[point.passage.speech].text)).collect())
        .collect();
    let asked: Vec<Vec<Term>> = asking.iter().map(|text| content_terms(text)).collect();
    let raised = points.iter().zip(&asked).map(|(point, asked)| {
        [content_terms(point.passage.text(meeting)), asked.clone(), content_terms(&point.heading)].concat()
    });
    let replied: Vec<Vec<Term>> = pieces.iter().map(|piece| content_terms(piece.passage.text(meeting))).collect();
    // The replies are indexed too, so that the officials' stock phrases count as common.
    let index = Index::new(raised.chain(replied.iter().cloned()), Weighting::Cosine);
    let asked_index = Index::new(&asked, Weighting::Cosine);
    let title = |piece: &Piece| meeting.speeches[piece.passage.speech].title.as_deref().unwrap_or_default();
    let mut titles: Vec<&str> = pieces.iter().map(title).filter(|title| !title.is_empty()).collect();
    titles.dedup();
    let addressees: Vec<Vec<&str>> =
        asking.iter().map(|text| titles.iter().copied().filter(|title| addresses(text, title)).collect()).collect();

    let row = |(piece, replied): (&Piece, &Vec<Term>)| {
        let mut row: Vec<Affinity> = (index.scores(replied).into_iter().zip(&addressees))
            .map(|(wording, named)| {
                let addressed = if named.contains(&title(piece)) { 1.0 } else { -f32::from(!named.is_empty()) };
                Affinity { wording, subject: 0.0, addressed }
            })
            .collect();
        let named = [piece.subject, piece.detail].map(|it| it.slice(&meeting.speeches[piece.passage.speech].text));
        let subject = counted(&content_terms(&named.join(" ")));
        // A subject of a word or two proves less than a long one.
        let whole = subject.iter().map(|&(term, _)| index.idf(term)).sum::<f32>() + 3.0;
        for (term, _) in subject {
            for (postings, share) in [(index.postings(term), 0.6), (asked_index.postings(term), 0.4)] {
                for &(point, _) in postings.iter().take_while(|&&(point, _)| (point as usize) < points.len()) {
                    row[point as usize].subject += share * index.idf(term) / whole;
                }
            }
        }
        row
    };
    pieces.iter().zip(&replied).map(row).collect()
}

/// Whether `asking` calls on the holder of `title`: `知事の所見を伺います`.
fn addresses(asking: &str, title: &str) -> bool {
    let end = tail(asking, ENDING);
    end.match_indices(title).any(|(at, _)| end[at + title.len()..].starts_with(['の', 'に', '、', '，']))
}
