//! What tells whether the newsletter would keep each word of a sentence.

use std::iter::successors;

use shingi_japanese::Pos;
use shingi_learn::Features;
use shingi_learn::retrieval::terms;

use crate::cut::rules::Keep;
use crate::draft::{Draft, Setting};
use crate::outline::share;
use crate::ranking::Ranking;
use crate::request::Turn;
use crate::stacked::{ADDED, Item};
use crate::words::{Word, hash};

impl Setting<'_> {
    /// The features of the words of `draft`, which is one of `drafts`, with what `keep` makes of the named ones.
    pub fn features<T>(&self, draft: &Draft, drafts: &[Draft], keep: impl Fn(&Features) -> T) -> Vec<Item<T>> {
        let (Ranking { request, outline, chances }, style) = (self.ranking, self.style);
        let Draft { standing, morphs, nodes, words, .. } = draft;
        let statement = &outline.statements[standing.sentence];
        let (subject, is_question) = (outline.subject_terms(statement.point), statement.turn == Turn::Question);
        let point_start = outline.statements.partition_point(|it| it.point < statement.point);
        let point_end = outline.statements.partition_point(|it| it.point <= statement.point);
        let of_sentence = [
            standing.chance,
            standing.share,
            f32::from(request.asks_figure()),
            nodes.iter().map(|node| node.chars).sum::<usize>() as f32,
            standing.rank as f32,
            f32::from(is_question),
            f32::from(statement.asks),
            f32::from(!request.question.is_empty()),
            request.length as f32 / outline.points() as f32,
            (standing.sentence - point_start) as f32,
            (point_end - 1 - standing.sentence) as f32,
            nodes.iter().filter(|node| node.rule.keep == Keep::Clause).count() as f32,
            words.len() as f32,
        ];
        let lemma = |at: usize| morphs.get(at).map_or(0, |morph| hash(morph.lemma.chars())).to_le_bytes();
        let opening = |at: usize| hash(nodes[at].text.chars().take(2)).to_le_bytes();
        let ending = |at: usize| hash(nodes[at].text.chars().rev().take(2)).to_le_bytes();
        let mut named = Features::new();
        let of_word = |(index, word): (usize, &Word)| {
            let at = nodes.partition_point(|node| node.morphs.end <= word.morphs.start);
            let (node, head, last) = (&nodes[at], nodes[at].rule.head, &morphs[word.morphs.end - 1]);
            let above = successors(Some(at), |&it| (nodes[it].rule.keep != Keep::Clause).then(|| nodes[it].rule.head));
            let (depth, clause) = above.enumerate().last().unwrap_or((0, at));
            named.clear();
            named.add("word in turn", (word.key() ^ u32::from(is_question)).to_le_bytes());
            named.add("word", word.key().to_le_bytes());
            named.number("bias", 3.0);
            named.number("chance", 3.0 * chances[node.clause]);
            named.add("last", word.keys[1].to_le_bytes());
            named.add("first", lemma(word.morphs.start));
            named.add("kind", (hash(last.detail.chars()) ^ last.pos as u32).to_le_bytes());
            named.add("next", lemma(word.morphs.end));
            named.add("previous", lemma(word.morphs.start.wrapping_sub(1)));
            named.add("phrase end", ending(at));
            named.add("head", opening(head));
            named.add("head end", ending(head));
            named.add("clause", opening(clause));
            named.add("links", [node.phrase.function as u8, nodes[head].phrase.function as u8, node.rule.keep as u8]);

            let terms = terms(&word.text);
            let repeats = drafts.iter().flat_map(|draft| &draft.words).filter(|it| it.key() == word.key()).count();
            let sizes = [words.len() - index, depth, word.text.chars().count(), word.morphs.len(), repeats];
            let flags =
                [clause + 1 == nodes.len(), node.rule.keep == Keep::Never, last.pos == Pos::Noun, word.is_figure];
            let mut numbers = Vec::with_capacity(3 * of_sentence.len() + ADDED);
            numbers.extend(outline.clauses[node.clause].intents.0.into_iter().chain([chances[node.clause]]));
            numbers.push(outline.clauses[node.clause].refusal());
            numbers.push(nodes[at..].iter().take_while(|it| it.clause == node.clause).count() as f32);
            numbers
                .extend(of_sentence.into_iter().chain([index as f32 / words.len() as f32, outline.centrality(&terms)]));
            numbers.extend(sizes.map(|size| size as f32).into_iter().chain(flags.map(f32::from)));
            numbers.extend(outline.steering.iter().map(Vec::as_slice).chain([subject]).map(|set| share(&terms, set)));
            numbers.extend(style.usages(word, statement.turn));
            Item { named: keep(&named), numbers, group: clause }
        };
        words.iter().enumerate().map(of_word).collect()
    }
}
