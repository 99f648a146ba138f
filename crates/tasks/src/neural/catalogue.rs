//! The names, settings and defaults of the neural methods, which every build lists.

use crate::classify::ngram::STANCE;
use crate::{About, Setting};

const fn setting(name: &'static str, default: &'static str, help: &'static str) -> Setting {
    Setting { name, default, help }
}

/// A setting that several methods share, with one method's default.
const fn at(shared: Setting, default: &'static str) -> Setting {
    Setting { default, ..shared }
}

pub(super) const EPOCHS: Setting = setting("epochs", "", "the most passes over the data");
pub(super) const BATCH: Setting = setting("batch", "16", "examples in a step");
pub(super) const RATE: Setting = setting("rate", "", "the highest learning rate");
pub(super) const DROPOUT: Setting = setting("dropout", "0.1", "the share of activations dropped");
pub(super) const PATIENCE: Setting =
    setting("patience", "0", "stop after this many epochs with no gain on a held-out tenth; 0 holds nothing out");
pub(super) const DEVICE: Setting = setting("device", "auto", "cpu, cuda or metal; auto is the GPU the build is for");
pub(super) const TOKENS: Setting = setting("tokens", "", "the most tokens in one input");
pub(super) const WIDTH: Setting = setting("width", "", "the width of a network trained from nothing");
pub(super) const VOCABULARY: Setting = setting("vocabulary", "4000", "the size of a vocabulary learnt from the data");
pub(super) const FROZEN: Setting =
    setting("frozen", "0", "lowest encoder layers left untrained, which saves time; the top one is always trained");
pub(super) const LINKS: Setting = setting("links", "true", "false gives roles only");

pub(super) const CONDITION: Setting = setting(
    "condition",
    "9",
    "the paper's data condition. 1-5 read whole speeches and 6-9 sentences; 1 labels only first occurrences; \
     3, 5, 7 and 9 mask amounts; 4, 5, 8 and 9 zero numbers",
);
pub(super) const VECTORS: Setting =
    setting("vectors", "", "a word2vec file, text or binary; without one, trained on the input and any --minutes");

pub(super) const IBRK: About = About {
    name: "ibrk",
    summary: "Neural: character CNN, BiLSTM and CRF over morphemes; links by keyword, topic phrase and [CLS] cosine",
    settings: &[
        CONDITION,
        VECTORS,
        LINKS,
        at(WIDTH, "100"),
        at(TOKENS, "140"),
        at(EPOCHS, "30"),
        at(BATCH, "8"),
        at(RATE, "0.004"),
        at(DROPOUT, "0.5"),
        PATIENCE,
        DEVICE,
    ],
};

pub(super) const INPUT: Setting = setting(
    "variant",
    "marked",
    "marked (run 299), masked (302: the amount is hidden) or long (303: hidden, in five sentences)",
);
pub(super) const CANDIDATES: Setting =
    setting("candidates", "20", "budget rows that BERT ranks, shortlisted by TF-IDF; 0 ranks all, as the paper does");

pub(super) const JRIRD: About = About {
    name: "jrird",
    summary: "Neural: BERT on three sentences with a marked amount, by majority vote; links by a BERT pair classifier",
    settings: &[
        INPUT,
        LINKS,
        CANDIDATES,
        at(FROZEN, "6"),
        at(TOKENS, "192"),
        at(EPOCHS, "10"),
        at(BATCH, "8"),
        at(RATE, "0.00005"),
        DROPOUT,
        PATIENCE,
        DEVICE,
    ],
};

pub(super) const CONFIGURATION: Setting = setting(
    "variant",
    "KSU-06",
    "KSU-01 to KSU-06. 01, 02 and 05 read morphemes, the others subwords; all but 02 and 04 have the diversity cell; \
     05 and 06 have the length embedding",
);

pub(super) const KSU_SUMMARIZE: About = About {
    name: "ksu",
    summary: "Neural: LSTM encoder-decoder with topic-conditioned attention",
    settings: &[
        CONFIGURATION,
        VOCABULARY,
        at(WIDTH, "128"),
        at(TOKENS, "300"),
        at(EPOCHS, "40"),
        BATCH,
        at(RATE, "0.005"),
        at(DROPOUT, "0.3"),
        at(PATIENCE, "8"),
        DEVICE,
    ],
};

pub(super) const RELEVANCE: Setting = setting(
    "relevance",
    "Re1",
    "Re1 reads the words of topic and sentence together; Re2 reads each word of the sentence paired with the topic",
);

pub(super) const KSU_CLASSIFY: About = About {
    name: "ksu",
    summary: "Neural: one-layer relevance network, LSTM fact-checkability, two-stage stance classifier",
    settings: &[
        RELEVANCE,
        STANCE,
        at(WIDTH, "64"),
        at(EPOCHS, "8"),
        at(BATCH, "32"),
        at(RATE, "0.005"),
        at(DROPOUT, "0.3"),
        at(PATIENCE, "2"),
        DEVICE,
    ],
};

pub(super) const LAYERS: Setting = setting("layers", "2", "encoder and decoder layers of `--encoder scratch`");

pub(super) const AKBL_QA: About = About {
    name: "akbl",
    summary: "Neural: T5 on the question joined with the retrieved answer; `--encoder scratch` trains a small new T5",
    settings: &[
        at(WIDTH, "128"),
        LAYERS,
        VOCABULARY,
        at(TOKENS, "256"),
        at(EPOCHS, "10"),
        BATCH,
        setting(RATE.name, "", "the highest learning rate: 0.0003, or 0.003 from scratch"),
        DROPOUT,
        at(PATIENCE, "2"),
        DEVICE,
    ],
};

pub(super) const AUGMENT: Setting = setting(
    "augment",
    "round-trip",
    "none; round-trip (translations of true summaries, and fakes made of them); or fakes (made of the summaries)",
);
pub(super) const TRANSLATORS: Setting = setting(
    "translators",
    "staka/fugumt-ja-en,staka/fugumt-en-ja",
    "the Marian models that translate there and back: names or folders",
);
pub(super) const TRANSLATIONS: Setting =
    setting("translations", "", "round trips made elsewhere: a JSON object from each summary to its translation");

pub(super) const AKBL_VERIFY: About = About {
    name: "akbl",
    summary: "Neural: an encoder classifies summary and passage, trained with round-trip translations and pseudo-fakes",
    settings: &[
        AUGMENT,
        TRANSLATORS,
        TRANSLATIONS,
        at(FROZEN, "6"),
        at(TOKENS, "256"),
        setting(EPOCHS.name, "6", "the most passes over the data; with augmentation, 3 unless given"),
        at(BATCH, "8"),
        at(RATE, "0.00005"),
        DROPOUT,
        PATIENCE,
        DEVICE,
    ],
};

pub(super) const AKBL_STANCE: About = About {
    name: "akbl",
    summary: "Neural: RoBERTa on the bill joined with the speech",
    settings: &[
        FROZEN,
        at(TOKENS, "256"),
        at(EPOCHS, "5"),
        at(BATCH, "8"),
        at(RATE, "0.00005"),
        DROPOUT,
        PATIENCE,
        DEVICE,
    ],
};
