//! Carries the shared reading over to the words: each gets its head, its role, its negation and its stage.

use shingi_discourse::Act;
use shingi_japanese::{BunsetsuKind, Case, Grammar, Modality, Polarity, Predicate, Sentence, Tense, Tree, words};

use super::word::{Kind, Role, Stage, Word};
use crate::lists::{acts, content};

/// A modality that the model gives a lower probability is no ground for calling a claim false.
const SURE: f32 = 0.7;

/// `places` are the bunsetsu of the `words`, and `ends` where each bunsetsu ends in the statement's text.
pub(super) fn mark(sentence: Sentence, tree: &Tree, words: &mut [Word], places: &[usize], ends: &[usize]) {
    let (grammar, predicates, acts) = (Grammar::new(tree), sentence.predicates(), shingi_discourse::acts(sentence));
    // The second part of a compound particle, as the 対し of 県に対し, is nobody's head.
    let is_particle = |place: usize| grammar.argument(place).is_some_and(|it| it.bunsetsu < place);
    let last_word = |place| places.partition_point(|&it| it <= place).checked_sub(1).filter(|&it| places[it] == place);
    for at in (0..words.len()).rev() {
        let (place, is_last) = (places[at], last_word(places[at]) == Some(at));
        let head = tree.ancestors(place).filter(|&it| !is_particle(it)).find_map(last_word).unwrap_or(words.len() - 1);
        let to_head = if is_last { head - at } else { 1 };
        let (earlier, later) = words.split_at_mut(at + 1);
        // In 増額が必要になった it is 必要 that says something of the act.
        let is_complement = |&it: &usize| later[it + 1].kind == Kind::Function && later[it].intends();
        let governing = to_head.checked_sub(2).filter(is_complement).or(to_head.checked_sub(1));
        let (word, head) = (&mut earlier[at], governing.map(|it| &later[it]));
        let act = acts.iter().find(|(span, _)| span.overlaps(word.source)).map(|&(_, act)| act);
        word.to_head = to_head;
        let mut own = None;
        if is_last {
            let framed = predicates.iter().find(|it| it.frames.contains(&place));
            let predicate = predicates.iter().find(|it| it.bunsetsu == place).or(framed);
            word.phrase.end =
                ends[predicate.and_then(|it| it.frames.last().copied()).unwrap_or(place)].max(word.span.end);
            word.is_frame = framed.is_some();
            word.is_predicate = predicate.is_some() || head.is_none() || tree.kind(place).is_predicate();
            word.is_verbal = tree.kind(place) == BunsetsuKind::Verb;
            word.is_passive = tree.tokens(place).iter().any(|token| acts::RECEIVING.has(token.lemma()));
            // In 防衛費の方が the particle comes after a noun of no content.
            let marked = tree.head(place).filter(|&it| tree.ends_in(place, &["の"]) && last_word(it).is_none());
            word.role = role(tree, &grammar, marked.unwrap_or(place), head).filter(|_| !word.is_verbal);
            word.is_sure = predicate.is_some_and(|it| {
                it.tense == Tense::NonPast
                    && (it.confidence >= SURE
                        || matches!(it.modality, Modality::Will | Modality::Wish | Modality::Consider)
                            && head.is_none())
            });
            let polarity =
                || predicate.filter(|_| framed.is_none()).map_or_else(|| grammar.polarity(place), |it| it.polarity);
            word.is_denied = word.is_predicate && polarity() == Polarity::Negative && !word.is(acts::IDIOMS);
            own = match predicate {
                _ if word.is_verbal && head.is_some_and(|head| head.key == "場合") => Some(Stage::Supposed),
                Some(predicate) => Some(stage(tree, &grammar, predicate, predicates, act)),
                None if head.is_none() => Some(by_form(tree, &grammar, place)),
                None => word.is_verbal.then(|| of_modifier(tree, &grammar, place)).flatten(),
            };
        }
        let mut is_completed = false;
        if let Some(head) = head.filter(|_| own.is_none()) {
            // In 廃止は考えていない and 負担はない the noun is what is denied.
            is_completed = head.is_auxiliary() && (to_head == 1 || word.role == Some(Role::Object));
            if is_completed && !word.is_predicate {
                (word.is_denied, word.is_sure, word.phrase.end) = (head.is_denied, head.is_sure, head.phrase.end);
            }
        }
        word.stage = match (own, head, act) {
            (.., Some(Act::RepeatsQuestion(_))) => Stage::Mentioned,
            (Some(own @ (Stage::Done | Stage::Holding)), Some(_), _) => own,
            // 廃止については、来年度に実施します does say something of its topic.
            (.., Some(Act::AnnouncesTopic(_))) if !is_completed || head.is_some_and(|it| !it.stage.is_asserted()) => {
                Stage::Mentioned
            }
            (None, ..) if word.is(acts::PRESUPPOSING) => Stage::Done,
            (None, Some(head), _) => under(word, head),
            (own, ..) => own.unwrap_or(Stage::Unmarked),
        };
    }
}

fn role(tree: &Tree, grammar: &Grammar, place: usize, head: Option<&Word>) -> Option<Role> {
    let is_passive = head.is_some_and(|head| head.is_passive);
    Some(match grammar.case(place) {
        Some(Case::Dative | Case::Comitative) if head.is_some_and(|head| head.is(content::COMPARING)) => Role::Standard,
        Some(Case::Nominative | Case::Topic) if is_passive => Role::Patient,
        Some(Case::Nominative) => Role::Subject,
        Some(Case::As) if tree.head(place).is_some_and(|it| tree.ends_in(it, &["は"])) => Role::Topic,
        Some(Case::Topic) => Role::Topic,
        Some(Case::About) => Role::About,
        Some(Case::Accusative) => Role::Object,
        Some(Case::Dative | Case::Toward | Case::Terminative) => Role::Goal,
        Some(Case::Ablative) if tree.ends_in(place, &["より", "よりも", "よりは"]) => Role::Standard,
        Some(Case::Ablative) => Role::Source,
        Some(Case::By) if is_passive => Role::Subject,
        Some(Case::Comitative) if head.is_some_and(|head| !head.is_predicate) => return None,
        Some(_) if tree.ends_in(place, &["へと"]) => Role::Goal,
        Some(_) => Role::Other,
        None => return tree.ends_in(place, &["の"]).then_some(Role::Of),
    })
}

/// What tense and aspect alone say of the predicate at `place`.
fn by_form(tree: &Tree, grammar: &Grammar, place: usize) -> Stage {
    // In 設置し、開放しています the first act goes on too.
    let is_coordinated =
        |&it: &usize| tree.last(it).form.starts_with("連用") || tree.ends_in(it, &["て"]) && !tree.is_continuous(it);
    let end = [place].into_iter().chain(tree.ancestors(place)).find(|it| !is_coordinated(it)).unwrap_or(place);
    match tree.kind(place) {
        _ if tree.is_continuous(end) => Stage::Holding,
        _ if grammar.tense(place) == Tense::Past => Stage::Done,
        BunsetsuKind::Verb if !matches!(words::plain(tree.word(place).lemma()), "ある" | "できる") => {
            Stage::Coming
        }
        kind => {
            if kind.is_predicate() {
                Stage::Holding
            } else {
                Stage::Unmarked
            }
        }
    }
}

/// The stage of a verb that ends no clause, unless it takes that of its head.
fn of_modifier(tree: &Tree, grammar: &Grammar, place: usize) -> Option<Stage> {
    let head = tree.word(tree.head(place)?).lemma();
    match by_form(tree, grammar, place) {
        _ if words::class(head) == Some("purpose")
            && !tree.is_continuous(place)
            && grammar.tense(place) != Tense::Past =>
        {
            Some(Stage::Planned)
        }
        // In 通知した上で the past is only earlier than what follows.
        _ if head == "上" => {
            let next_verb = tree.ancestors(place).find(|&it| tree.kind(it) == BunsetsuKind::Verb)?;
            (grammar.tense(next_verb) == Tense::Past).then_some(Stage::Done)
        }
        stage => Some(stage).filter(|_| stage != Stage::Coming),
    }
}

fn stage(tree: &Tree, grammar: &Grammar, predicate: &Predicate, all: &[Predicate], act: Option<Act>) -> Stage {
    let (place, by_form) = (predicate.bunsetsu, by_form(tree, grammar, predicate.bunsetsu));
    // 資料によれば and 内訳を見ますと set no condition.
    let is_real = |&it: &usize| !tree.ends_in(it, &["と"]) && !acts::VIEWING.has(tree.word(it).lemma());
    let is_condition = all.iter().any(|it| it.conditions.contains(&place)) || grammar.ends_condition(place);
    let is_fact = by_form == Stage::Done || tree.is_continuous(place);
    // A coordinated clause may have been given the modality of a purpose that follows it.
    let is_aim = by_form == Stage::Coming && !tree.last(place).form.starts_with("連用");
    let is_rhetorical = |&it: &usize| ["では", "じゃ"].iter().any(|mark| tree.text(it).contains(mark));
    match predicate.modality {
        Modality::Ask if [&place].into_iter().chain(&predicate.frames).any(is_rhetorical) => Stage::Suggested,
        Modality::Ask => Stage::Asked,
        Modality::Hypothetical if is_condition || is_aim && predicate.confidence >= SURE => Stage::Supposed,
        Modality::Wish if act.is_some_and(|act| act.force().is_some()) => Stage::Demanded,
        Modality::Wish => Stage::Planned,
        Modality::Consider => Stage::Studied,
        _ if !is_fact && predicate.conditions.iter().any(is_real) => Stage::Supposed,
        Modality::Will => Stage::Coming,
        _ => by_form,
    }
}

/// The stage of an act that has none of its own, and depends on `head`.
fn under(word: &Word, head: &Word) -> Stage {
    match head.stage {
        Stage::Mentioned | Stage::Demanded => head.stage,
        _ if word.kind == Kind::Act && word.to_head == 1 && head.key == "中" => Stage::Unfinished,
        _ if head.class() == "considering" => Stage::Studied,
        Stage::Done if head.is(acts::DECIDING) => Stage::Coming,
        Stage::Studied => Stage::Studied,
        _ if head.intends()
            || head.is(acts::PREPARING) && matches!(word.kind, Kind::Act | Kind::Verb | Kind::Modifier) =>
        {
            Stage::Planned
        }
        // Neither 廃止が示されず nor 廃止は延期した says that anything was abolished.
        Stage::Done | Stage::Holding
            if word.kind == Kind::Act
                && head.is_verbal
                && !head.is_auxiliary()
                && (head.is_denied || word.role == Some(Role::Topic)) =>
        {
            Stage::Mentioned
        }
        Stage::Done | Stage::Holding if head.class() == "striving" && !word.is_verbal => Stage::Unfinished,
        // A verb in the present that qualifies a noun has not happened just because the clause has.
        Stage::Done | Stage::Holding if word.is_verbal => Stage::Unmarked,
        stage => stage,
    }
}
