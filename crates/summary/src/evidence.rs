//! What tells whether the newsletter would keep each word of a sentence.

use shingi_core::text::Pos;
use shingi_learn::Features;
use shingi_learn::retrieval::add_terms;

use crate::grammar::{Bond, Link, Tree};
use crate::outline::Outline;
use crate::shortlist::Standing;
use crate::style::Style;
use crate::words::{Word, hash};
use crate::{Request, Side};

/// What the trees see of one word.
pub type Row = [f32; OWN_NUMBERS + 8];
const OWN_NUMBERS: usize = 47;

/// All that is known of a request while its words are judged.
pub struct Setting<'a> {
    pub request: &'a Request<'a>,
    pub outline: &'a Outline<'a>,
    pub style: &'a Style,
}

/// One word's evidence.
pub struct Evidence<Named> {
    /// Its features for the linear model: as they are for training, or else only their score.
    pub named: Named,
    numbers: [f32; OWN_NUMBERS],
    /// Its phrase, that phrase's head, and its clause.
    places: [usize; 3],
}

/// How one phrase stands in its sentence.
#[derive(Clone, Copy, Default)]
struct Place {
    clause: usize,
    /// The steps from it to its clause: all of them, and those that could be cut.
    depth: f32,
    loose_depth: f32,
    /// Hashes of its first and last two characters.
    opening: [u8; 4],
    ending: [u8; 4],
}

fn places(tree: &Tree) -> Vec<Place> {
    let mut places = vec![Place::default(); tree.nodes.len()];
    for (at, node) in tree.nodes.iter().enumerate().rev() {
        let (head, text) = (places[node.head], tree.text(node).chars());
        let (opening, ending) = (hash(text.clone().take(2)).to_le_bytes(), hash(text.rev().take(2)).to_le_bytes());
        let (clause, depth, loose_depth) = match node.bond {
            Bond::Clause => (at, 0.0, 0.0),
            bond => (head.clause, head.depth + 1.0, head.loose_depth + f32::from(bond != Bond::Required)),
        };
        places[at] = Place { clause, depth, loose_depth, opening, ending };
    }
    places
}

impl Setting<'_> {
    /// The evidence for each of `words`, which are those of `tree`. `repeats` counts a key in the shortlist.
    pub fn evidence<Named>(
        &self,
        tree: &Tree,
        words: &[Word],
        standing: Standing,
        repeats: impl Fn(u32) -> usize,
        keep: impl Fn(&Features) -> Named,
    ) -> Vec<Evidence<Named>> {
        let Self { request, outline, style } = self;
        let sentence = &outline.sentences[standing.sentence];
        let subject = outline.subject_terms(sentence.point);
        let is_question = sentence.side == Side::Question;
        let (nodes, places) = (&tree.nodes, places(tree));
        let point = outline.sentences.partition_point(|it| it.point < sentence.point)
            ..outline.sentences.partition_point(|it| it.point <= sentence.point);
        let [_, in_headline, in_question] = outline.spreads.census(&sentence.terms).steering;
        let clauses = nodes.iter().filter(|node| node.bond == Bond::Clause).count();
        let lemma = |at: usize| tree.morphs.get(at).map_or(0, |morph| hash(morph.lemma.chars())).to_le_bytes();
        let (mut named, mut terms, mut at) = (Features::new(), Vec::new(), 0);
        let evidence = |(index, word): (usize, &Word)| {
            while nodes[at].morphs.end <= word.morphs.start {
                at += 1;
            }
            let (node, place, last) = (&nodes[at], places[at], &tree.morphs[word.morphs.end - 1]);
            named.clear();
            named.add("word on side", (word.key() ^ u32::from(is_question)).to_le_bytes());
            named.add("word", word.key().to_le_bytes());
            named.number("bias", 3.0);
            named.number("sentence", standing.logit);
            named.add("last", word.keys[1].to_le_bytes());
            named.add("first", lemma(word.morphs.start));
            named.add("kind", (hash(last.detail.chars()) ^ last.pos as u32).to_le_bytes());
            named.add("next", lemma(word.morphs.end));
            named.add("previous", lemma(word.morphs.start.wrapping_sub(1)));
            named.add("phrase end", place.ending);
            named.add("head", places[node.head].opening);
            named.add("head end", places[node.head].ending);
            named.add("clause", places[place.clause].opening);
            named.add("links", [node.link as u8, nodes[node.head].link as u8, node.bond as u8]);

            let text = tree.line.slice(&word.morphs);
            terms.clear();
            add_terms(&mut terms, text);
            let census = outline.spreads.census(&terms);
            let share = |count: usize| count as f32 / terms.len().max(1) as f32;
            let [own, of_last, with_particle] = word.keys.map(|key| style.usage(key, sentence.side));
            let numbers = [
                standing.logit,
                standing.gap,
                standing.rank as f32,
                standing.share,
                f32::from(is_question),
                f32::from(sentence.asks),
                f32::from(!request.question.is_empty()),
                request.length as f32 / outline.points() as f32,
                outline.sentences.len() as f32,
                outline.points() as f32,
                (standing.sentence - point.start) as f32,
                (point.end - 1 - standing.sentence) as f32,
                f32::from(sentence.point > 0 && sentence.point + 1 < outline.points()),
                in_question as f32,
                in_headline as f32,
                clauses as f32,
                words.len() as f32,
                index as f32 / words.len() as f32,
                (words.len() - index) as f32,
                place.depth,
                place.loose_depth,
                (place.clause - at.min(place.clause)) as f32,
                f32::from(place.clause + 1 == nodes.len()),
                f32::from(node.bond == Bond::Never),
                f32::from(node.link == Link::Argument),
                f32::from(last.pos == Pos::Noun),
                text.len() as f32,
                word.morphs.len() as f32,
                f32::from(word.is_figure),
                repeats(word.key()) as f32,
                share(census.sentences),
                share(census.steering[0]),
                share(census.steering[1]),
                share(census.steering[2]),
                share(subject.count(&terms)),
                census.rarest.map_or(0, |spread| spread.count) as f32,
                census.rarest.map_or(0, |spread| standing.sentence.saturating_sub(spread.first as usize)) as f32,
                census.rarest.map_or(0, |spread| (spread.last as usize).saturating_sub(standing.sentence)) as f32,
                own[0],
                own[1],
                own[2],
                of_last[0],
                of_last[1],
                of_last[2],
                with_particle[0],
                with_particle[1],
                with_particle[2],
            ];
            Evidence { named: keep(&named), numbers, places: [at, node.head, place.clause] }
        };
        words.iter().enumerate().map(evidence).collect()
    }
}

/// The row of each word of one sentence: its numbers, and the linear model's `scores` of it and of the words
/// around it.
pub fn rows<Named>(evidence: &[Evidence<Named>], scores: Vec<f32>) -> impl Iterator<Item = Row> {
    let size = evidence.iter().flat_map(|word| word.places).max().map_or(0, |last| last + 1);
    let (mut phrases, mut clauses) = (vec![(0.0, 0.0); size], vec![(0.0, 0.0); size]);
    for (word, score) in evidence.iter().zip(&scores) {
        for (sum, count) in [&mut phrases[word.places[0]], &mut clauses[word.places[2]]] {
            (*sum, *count) = (*sum + score, *count + 1.0_f32);
        }
    }
    let mean = |(sum, count): (f32, f32)| (sum - 1.0) / (count + 1.0);
    let of_sentence = mean((scores.iter().sum(), scores.len() as f32));
    evidence.iter().enumerate().map(move |(at, &Evidence { ref numbers, places: [_, head, clause], .. })| {
        let near = |at: usize| scores.get(at).copied().unwrap_or(-1.0);
        let (of_clause, mut row) = (mean(clauses[clause]), [0.0; _]);
        row[..OWN_NUMBERS].copy_from_slice(numbers);
        row[OWN_NUMBERS..].copy_from_slice(&[
            scores[at],
            near(at.wrapping_sub(1)),
            near(at + 1),
            mean(phrases[head]),
            of_clause,
            of_clause - of_sentence,
            clauses[clause].1,
            of_sentence,
        ]);
        row
    })
}
