//! Pairs the points of one turn with the pieces of its replies.

use shingi_core::{Meeting, Passage};
use shingi_discourse::Force;

use crate::affinity::{Affinity, affinities};
use crate::align::align;
use crate::exchange::{Answer, SURE};
use crate::question::Point;
use crate::reply::{Break, Piece};

/// Alignment is quadratic, so a turn with more points than anyone raises is taken in parts.
const MOST_POINTS: usize = 250;
/// A pairing less sure than this is left out.
const LEAST_CONFIDENCE: f32 = 0.35;
/// Fits (see [`fit`]) at which an answer to one point is taken to cover another as well.
const COVERS_NEIGHBOUR: f32 = 0.15;
const COVERS_DISTANT: f32 = 0.45;

/// A point with its answers.
pub(crate) struct Pair {
    pub point: Point,
    pub answers: Vec<Answer>,
    /// The words in which the first answer restates the question.
    pub subject: Option<Passage>,
}

impl Pair {
    /// Makes `point`, which comes next, a part of the question.
    fn extend(&mut self, point: Point) {
        self.point.passage.span.end = point.passage.span.end;
        self.point.asks.extend(point.asks);
        self.point.is_vague &= point.is_vague;
    }
}

/// Consecutive pieces that answer one point.
struct Reply {
    answer: Answer,
    point: usize,
    subject: Passage,
    /// How well it fits each point.
    fits: Vec<f32>,
}

/// The questions among `points` with their answers, and the replies that fit none.
pub(crate) fn pair(meeting: &Meeting, points: &[Point], pieces: &[Piece]) -> (Vec<Pair>, Vec<Passage>) {
    let parts = points.len().div_ceil(MOST_POINTS);
    let (mut pairs, mut unpaired) = (Vec::new(), Vec::new());
    for part in 0..parts {
        let share = |count: usize| count * part / parts..count * (part + 1) / parts;
        let points = &points[share(points.len())];
        let (sure, unsure): (Vec<_>, Vec<_>) = replies(meeting, points, &pieces[share(pieces.len())])
            .into_iter()
            .partition(|reply| reply.answer.confidence >= LEAST_CONFIDENCE);
        unpaired.extend(unsure.iter().map(|reply| reply.answer.passage));
        pairs.extend(settle(points, &sure));
    }
    (pairs, unpaired)
}

fn fit(affinity: &Affinity) -> f32 {
    affinity.wording + 0.3 * affinity.subject
}

fn replies(meeting: &Meeting, points: &[Point], pieces: &[Piece]) -> Vec<Reply> {
    let (fits, choices) = if points.len() == 1 || pieces.is_empty() {
        (vec![vec![0.0]; pieces.len()], vec![(0, 1.0); pieces.len()])
    } else {
        let affinities = affinities(meeting, points, pieces);
        (affinities.iter().map(|row| row.iter().map(fit).collect()).collect(), align(points, pieces, &affinities))
    };
    // An answer may touch on a step in the argument without becoming the answer to it.
    let is_step = |reply: &Reply, point: usize, piece: &Piece| {
        piece.start != Break::Plain
            && points[point].force == Force::Rhetorical
            && points[point].is_with(&points[reply.point])
    };
    let mut found: Vec<Reply> = Vec::new();
    for ((piece, fits), (point, confidence)) in pieces.iter().zip(fits).zip(choices) {
        match found.last_mut() {
            Some(reply) if continues(reply, piece) && (reply.point == point || is_step(reply, point, piece)) => {
                reply.answer.passage.span.end = piece.passage.span.end;
                reply.answer.confidence = reply.answer.confidence.max(confidence);
                reply.fits.iter_mut().zip(fits).for_each(|(best, fit)| *best = best.max(fit));
            }
            _ => found.push(Reply {
                answer: Answer { passage: piece.passage, confidence },
                point,
                subject: Passage { span: piece.subject, ..piece.passage },
                fits,
            }),
        }
    }
    // Order alone settles a pairing among few points; among many, the words must bear it out.
    let by_order = 0.95 / (points.len() as f32).sqrt();
    for reply in &mut found {
        let by_words = 1.0 - (-15.0 * reply.fits[reply.point]).exp();
        reply.answer.confidence *= 1.0 - (1.0 - by_order) * (1.0 - by_words);
    }
    found
}

/// Whether `piece` goes on with `reply` and does not restate a question of its own.
fn continues(reply: &Reply, piece: &Piece) -> bool {
    reply.answer.passage.speech == piece.passage.speech
        && (piece.start != Break::Plain || piece.subject.is_empty() || !piece.is_listed)
}

/// Deals with the points that no reply chose: each is part of a neighbour's question, shares an
/// answer, stands unanswered, or was never a question.
fn settle(points: &[Point], replies: &[Reply]) -> Vec<Pair> {
    let mut chosen: Vec<Vec<&Reply>> = vec![Vec::new(); points.len()];
    replies.iter().for_each(|reply| chosen[reply.point].push(reply));
    let answered: Vec<usize> = (0..points.len()).filter(|&index| !chosen[index].is_empty()).collect();
    let together = |a: usize, b: usize| points[a].is_with(&points[b]);
    let mut pairs: Vec<(usize, Pair)> = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let after = answered.partition_point(|&other| other < index);
        let previous = after.checked_sub(1).map(|at| answered[at]).filter(|&other| together(other, index));
        let previous = previous.filter(|&other| pairs.last().is_some_and(|&(host, _)| host == other));
        let next = answered.get(after).copied().filter(|&other| together(other, index));
        let covering = |host: usize| chosen[host].iter().map(|reply| reply.fits[index]).fold(0.0, f32::max);
        let is_asked = point.force >= Force::Direct;
        let is_pressed = points.get(index + 1).is_some_and(|next| next.runs_on);
        let best = previous.into_iter().chain(next).max_by(|&a, &b| covering(a).total_cmp(&covering(b)));
        let leads_up = match point.force {
            Force::Formal => point.is_vague,
            Force::Direct => true,
            Force::Wish => false,
            Force::Rhetorical => {
                next.is_some_and(|next| previous.is_none_or(|previous| covering(next) >= covering(previous)))
            }
        };
        let host = (next.filter(|&next| next == index))
            .or(previous.filter(|_| point.runs_on))
            .or(next.filter(|_| is_pressed))
            .or(best.filter(|&host| covering(host) >= COVERS_NEIGHBOUR))
            .or(next.filter(|_| leads_up));
        let mut point = point.clone();
        let is_lead_in = host.is_some_and(|host| host > index && !is_pressed);
        if is_lead_in && (point.force < Force::Formal || point.is_vague) {
            point.asks.clear();
        }
        match (host, pairs.last_mut()) {
            (Some(host), Some((last, pair))) if *last == host => pair.extend(point),
            (Some(host), _) => {
                let answers = chosen[host].iter().map(|reply| reply.answer).collect();
                pairs.push((host, Pair { point, answers, subject: Some(chosen[host][0].subject) }));
            }
            // What seemed to lead up to the next question led up to this one.
            (None, Some((last, pair))) if Some(*last) == next && is_asked => {
                point.passage.span.start = pair.point.passage.span.start;
                point.asks.splice(..0, pair.point.asks.drain(..));
                (*last, *pair) = (index, Pair { point, answers: Vec::new(), subject: None });
            }
            (None, Some((last, pair)))
                if point.runs_on && *last + 1 == index && together(*last, index) && pair.answers.is_empty() =>
            {
                *last = index;
                pair.extend(point);
            }
            (None, _) if is_asked => {
                let shared = replies.iter().max_by(|a, b| a.fits[index].total_cmp(&b.fits[index]));
                let shared = shared.filter(|reply| reply.fits[index] >= COVERS_DISTANT);
                let answers =
                    shared.map(|reply| Answer { confidence: reply.answer.confidence.min(SURE), ..reply.answer });
                let ends_section = index + 1 == points.len() || !together(index, index + 1);
                if point.force == Force::Formal && !point.is_vague || answers.is_some() || ends_section || is_pressed {
                    pairs.push((index, Pair { point, answers: answers.into_iter().collect(), subject: None }));
                }
            }
            (None, _) => {}
        }
    }
    pairs.into_iter().map(|(_, pair)| pair).collect()
}
