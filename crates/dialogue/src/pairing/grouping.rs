//! Groups the pieces of a turn's replies into answers, and its points into questions.

use std::ops::Range;
use std::sync::OnceLock;

use shingi_core::{Meeting, Passage};
use shingi_discourse::Force;
use shingi_learn::linear::argmax;
use shingi_learn::retrieval::Term;

use super::chain::align;
use crate::affinity::{Affinity, affinities, content_terms};
use crate::question::Point;
use crate::reply::{Break, Piece};

/// Alignment is quadratic, so a turn with more points than anyone raises is taken in parts.
const MOST_POINTS: usize = 250;
/// Values of [`Affinity::fit`] at which an answer to one point is taken to cover another as well.
const COVERS_NEIGHBOUR: f32 = 0.15;
const COVERS_DISTANT: f32 = 0.45;

/// The questions and replies of a turn, before the model pairs them.
pub(crate) struct Alignment {
    pub questions: Vec<Question>,
    pub replies: Vec<Reply>,
}

/// Consecutive points that are taken as one.
pub(crate) struct Question {
    pub point: Point,
    /// Their positions.
    pub points: Range<usize>,
}

impl Question {
    /// Makes `point`, which comes later and is at `index`, a part of it.
    fn extend(&mut self, index: usize, point: Point) {
        self.point.passage.span.end = point.passage.span.end;
        self.point.asks.extend(point.asks);
        self.point.is_vague &= point.is_vague;
        self.points.end = index + 1;
    }
}

/// Consecutive pieces that answer one point.
pub(crate) struct Reply {
    pub passage: Passage,
    pub start: Break,
    /// The words in which it restates the question.
    pub subject: Passage,
    /// The point that it most likely answers.
    pub point: usize,
    /// For each point, the most that one of its pieces has of each.
    pub affinities: Vec<Affinity>,
    pub beliefs: Vec<f32>,
    terms: OnceLock<Vec<Term>>,
}

impl Reply {
    /// Those of its passage in `meeting`. Many questions are set beside one reply.
    pub fn terms(&self, meeting: &Meeting) -> &[Term] {
        self.terms.get_or_init(|| content_terms(self.passage.text(meeting)))
    }
}

/// One for each part of the turn. Nearly every turn has one part.
pub(crate) fn alignments(meeting: &Meeting, points: &[Point], pieces: &[Piece]) -> Vec<Alignment> {
    let parts = points.len().div_ceil(MOST_POINTS);
    let alignment = |part: usize| {
        let share = |count: usize| count * part / parts..count * (part + 1) / parts;
        let points = &points[share(points.len())];
        let replies = replies(meeting, points, &pieces[share(pieces.len())]);
        Alignment { questions: settle(points, &replies), replies }
    };
    (0..parts).map(alignment).collect()
}

fn replies(meeting: &Meeting, points: &[Point], pieces: &[Piece]) -> Vec<Reply> {
    let (affinities, beliefs) = if points.len() == 1 || pieces.is_empty() {
        (vec![vec![Affinity::default()]; pieces.len()], vec![vec![1.0]; pieces.len()])
    } else {
        let affinities = affinities(meeting, points, pieces);
        let beliefs = align(points, pieces, &affinities);
        (affinities, beliefs)
    };
    // An answer may touch on a step in the argument without becoming the answer to it.
    let is_step = |reply: &Reply, point: usize, piece: &Piece| {
        piece.start != Break::Plain
            && points[point].force == Force::Rhetorical
            && points[point].is_with(&points[reply.point])
    };
    let mut found: Vec<Reply> = Vec::new();
    for ((piece, affinities), beliefs) in pieces.iter().zip(affinities).zip(beliefs) {
        let point = argmax(&beliefs);
        match found.last_mut() {
            Some(reply) if continues(reply, piece) && (reply.point == point || is_step(reply, point, piece)) => {
                reply.passage.span.end = piece.passage.span.end;
                reply.affinities.iter_mut().zip(affinities).for_each(|(best, own)| *best = best.max(own));
                reply.beliefs.iter_mut().zip(beliefs).for_each(|(best, own)| *best = best.max(own));
            }
            _ => {
                let (passage, subject) = (piece.passage, Passage { span: piece.subject, ..piece.passage });
                found.push(Reply {
                    passage,
                    start: piece.start,
                    subject,
                    point,
                    affinities,
                    beliefs,
                    terms: OnceLock::new(),
                });
            }
        }
    }
    found
}

/// Whether `piece` goes on with `reply` and does not restate a question of its own.
fn continues(reply: &Reply, piece: &Piece) -> bool {
    reply.passage.speech == piece.passage.speech
        && (piece.start != Break::Plain || piece.subject.is_empty() || !piece.is_listed)
}

/// Deals with the points that no reply chose: each is part of a neighbour's question, stands alone,
/// or was never a question.
fn settle(points: &[Point], replies: &[Reply]) -> Vec<Question> {
    let mut chosen: Vec<Vec<&Reply>> = vec![Vec::new(); points.len()];
    replies.iter().for_each(|reply| chosen[reply.point].push(reply));
    let answered: Vec<usize> = (0..points.len()).filter(|&index| !chosen[index].is_empty()).collect();
    let together = |a: usize, b: usize| points[a].is_with(&points[b]);
    let mut questions: Vec<(usize, Question)> = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let after = answered.partition_point(|&other| other < index);
        let previous = after.checked_sub(1).map(|at| answered[at]).filter(|&other| together(other, index));
        let previous = previous.filter(|&other| questions.last().is_some_and(|&(host, _)| host == other));
        let next = answered.get(after).copied().filter(|&other| together(other, index));
        let covering = |host: usize| chosen[host].iter().map(|reply| reply.affinities[index].fit()).fold(0.0, f32::max);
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
        let alone = |point: Point| Question { point, points: index..index + 1 };
        match (host, questions.last_mut()) {
            (Some(host), Some((last, question))) if *last == host => question.extend(index, point),
            (Some(host), _) => questions.push((host, alone(point))),
            // What seemed to lead up to the next question led up to this one.
            (None, Some((last, question))) if Some(*last) == next && is_asked => {
                point.passage.span.start = question.point.passage.span.start;
                point.asks.splice(..0, question.point.asks.drain(..));
                (*last, *question) = (index, Question { point, points: question.points.start..index + 1 });
            }
            (None, Some((last, question)))
                if point.runs_on && *last + 1 == index && together(*last, index) && chosen[*last].is_empty() =>
            {
                *last = index;
                question.extend(index, point);
            }
            (None, _) if is_asked => {
                let is_covered = replies.iter().any(|reply| reply.affinities[index].fit() >= COVERS_DISTANT);
                let ends_section = index + 1 == points.len() || !together(index, index + 1);
                if point.force == Force::Formal && !point.is_vague || is_covered || ends_section || is_pressed {
                    questions.push((index, alone(point)));
                }
            }
            (None, _) => {}
        }
    }
    questions.into_iter().map(|(_, question)| question).collect()
}
