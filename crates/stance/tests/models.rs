//! The built-in models, and the topics that they are asked about.

use shingi_japanese::Document;
use shingi_learn::model_file::{self, Model};
use shingi_stance::masked::WordingModel;
use shingi_stance::topic::{Topic, TopicError, TopicFeatures, TopicModel};

#[test]
fn the_built_in_models_fit_these_features() {
    let wording: WordingModel = model_file::load("models".as_ref()).unwrap();
    let topic: TopicModel = model_file::load("models".as_ref()).unwrap();
    assert!([wording.probe(), topic.probe()].iter().all(|scores| scores.iter().any(|&score| score != 0.0)));
}

#[test]
fn wordings_of_one_topic_are_alike() {
    let key = |text| Topic::new(text).unwrap().key();
    let wordings = ["図書館を建設するべきだ。", "図書館の建設", "図書館は建設すべきではない"];
    assert_eq!(wordings.map(key), [key("図書館を建設すべきである"); 3]);
}

#[test]
fn a_topic_has_a_subject_and_a_limit() {
    assert!(matches!(Topic::new("すべきである"), Err(TopicError::Empty(_))));
    assert!(Topic::new(&"給食".repeat(100)).is_ok());
    assert!(matches!(Topic::new(&("給食".repeat(100) + "費")), Err(TopicError::Long(_))));
}

#[test]
fn praise_of_a_thing_opposes_its_abolition() {
    let is_reversed = |topic: &str, sentence: &str| {
        let (document, shares) = (Document::new(sentence), [0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);
        TopicFeatures::new(&Topic::new(topic).unwrap(), document.sentence(0).unwrap()).orient(shares) != shares
    };
    assert!(is_reversed("バスを廃止すべきである", "バスは大切です"));
    assert!(!is_reversed("バスを廃止すべきである", "バスはやめるべきです"));
    assert!(!is_reversed("バスを廃止すべきではない", "バスは大切です"));
}
