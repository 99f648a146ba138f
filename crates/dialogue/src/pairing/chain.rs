//! Decides which point each piece of a reply answers.
//!
//! Each official goes through the points mostly in the order asked, skipping those left to others.
//! That is a hidden Markov chain over points, which gives every pairing a probability.

use shingi_discourse::Force;
use shingi_learn::linear::softmax;

use crate::affinity::Affinity;
use crate::question::Point;
use crate::reply::{Break, Piece};

const WORDING: f32 = 16.0;
const SUBJECT: f32 = 6.0;
const ADDRESSED: f32 = 1.2;
/// The cost of answering a point that is answered elsewhere too.
const TAKEN: f32 = 2.0;
/// The gain for a subject named in passing that answers a point which would otherwise go unanswered.
const RESCUED: f32 = 1.5;
/// The log-odds that a direct question is answered, and a wish or a rhetorical one, against a formal question.
const DIRECT: f32 = -0.7;
const INDIRECT: f32 = -2.0;
/// A point is open until the plainly opened answers have this much probability on it.
const CLAIMED: f32 = 0.3;
/// How much of what is expected of an answer holds for a piece that is not plainly opened.
const UNANNOUNCED: f32 = 0.3;
const PASSES: usize = 3;

/// The odds of each move from one piece to the next.
struct Moves {
    stay: f32,
    next: f32,
    skip: f32,
    back: f32,
}

impl Moves {
    fn at(start: Break) -> Self {
        let (stay, leave) = match start {
            Break::Plain => (0.4, 1.0),
            Break::Likely => (1.0, 0.12),
            Break::Faint => (1.0, 0.002),
        };
        Self { stay, next: 2.5 * leave, skip: leave, back: 0.06 * leave }
    }

    /// Carries `mass` one step along the chain.
    fn apply(&self, mass: &[f32]) -> Vec<f32> {
        let total: f32 = mass.iter().sum();
        let (mut earlier, mut previous) = (0.0, 0.0);
        let step = |&here: &f32| {
            let later = (total - earlier - previous - here).max(0.0);
            let reached = self.stay * here + self.next * previous + self.skip * earlier + self.back * later;
            (earlier, previous) = (earlier + previous, here);
            reached
        };
        mass.iter().map(step).collect()
    }
}

/// For each piece, the probability that it answers each point.
pub(crate) fn align(points: &[Point], pieces: &[Piece], affinities: &[Vec<Affinity>]) -> Vec<Vec<f32>> {
    let prior = |point: &Point| match point.force {
        Force::Formal => 0.0,
        Force::Direct => DIRECT,
        Force::Wish | Force::Rhetorical => INDIRECT,
    };
    let mut beliefs = vec![vec![0.0; points.len()]; pieces.len()];
    // How much of each point the plainly opened answers have claimed so far.
    let mut claimed = vec![0.0_f32; points.len()];
    for pass in 0..PASSES {
        let mut first = 0;
        for speech in pieces.chunk_by(|a, b| a.passage.speech == b.passage.speech) {
            let own = first..first + speech.len();
            first = own.end;
            let claim = |claimed: &mut [f32], beliefs: &[Vec<f32>], sign: f32| {
                for index in own.clone().filter(|&index| pieces[index].start == Break::Plain) {
                    claimed.iter_mut().zip(&beliefs[index]).for_each(|(claimed, belief)| *claimed += sign * belief);
                }
            };
            let is_open =
                |(point, &claimed): (&Point, &f32)| pass > 0 && point.force == Force::Formal && claimed < CLAIMED;
            let open: Vec<bool> = points.iter().zip(&claimed).map(is_open).collect();
            claim(&mut claimed, &beliefs, -1.0);
            let evidence = |index: usize| {
                let start = pieces[index].start;
                let score = |(at, fit): (usize, &Affinity)| {
                    let expected = prior(&points[at]) + ADDRESSED * fit.addressed - TAKEN * claimed[at].min(1.0);
                    let expected = match start {
                        Break::Plain => expected,
                        Break::Likely => UNANNOUNCED * expected + RESCUED * f32::from(open[at]),
                        Break::Faint => UNANNOUNCED * expected,
                    };
                    WORDING * fit.wording + SUBJECT * fit.subject + expected
                };
                softmax(&affinities[index].iter().enumerate().map(score).collect::<Vec<_>>(), 1.0)
            };
            beliefs.splice(own.clone(), posteriors(speech, &own.clone().map(evidence).collect::<Vec<_>>()));
            claim(&mut claimed, &beliefs, 1.0);
        }
    }
    beliefs
}

/// The forward-backward algorithm over the pieces of one speech.
fn posteriors(pieces: &[Piece], evidence: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let mut beliefs = vec![evidence[0].clone()];
    for (piece, evidence) in pieces.iter().zip(evidence).skip(1) {
        beliefs.push(product(&Moves::at(piece.start).apply(&beliefs[beliefs.len() - 1]), evidence));
    }
    let mut ahead = vec![1.0; evidence[0].len()];
    for index in (1..pieces.len()).rev() {
        // Going backwards, the same moves apply to the points in reverse.
        let mut mass = product(&ahead, &evidence[index]);
        mass.reverse();
        ahead = Moves::at(pieces[index].start).apply(&mass);
        ahead.reverse();
        beliefs[index - 1] = product(&beliefs[index - 1], &ahead);
    }
    beliefs
}

/// The product of two distributions, normalised.
fn product(first: &[f32], second: &[f32]) -> Vec<f32> {
    let mut joint: Vec<f32> = first.iter().zip(second).map(|(a, b)| a * b).collect();
    let total = joint.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    joint.iter_mut().for_each(|mass| *mass /= total);
    joint
}
