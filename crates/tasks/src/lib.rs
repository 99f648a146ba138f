//! The NTCIR QA Lab-PoliInfo tasks: official formats, methods and scorers.
//!
//! A `Task` knows its file format and its metric. A `Method` trains and predicts for one task.
//! The [`Registry`] joins the two, and runs, trains, scores and cross-validates any pair.

mod bam;
mod classify;
mod closest;
mod error;
mod json;
mod lines;
mod mblink;
mod neural;
mod options;
mod qa;
mod registry;
mod rouge;
mod score;
mod segment;
mod stance;
mod summarize;
mod system;
mod task;
mod verify;
mod word_vectors;

pub use error::TaskError;
pub use options::{Options, Setting, Settings};
pub use registry::Registry;
pub use score::{Figure, Score, Table};
pub use system::System;
pub use task::About;
use task::{Answered, Item, Method, Task, Training};

/// Every task with every method. A task's first method is its default.
pub fn registry() -> Registry {
    let mut registry = Registry::default();
    let parts = [
        bam::register,
        mblink::register,
        segment::register,
        summarize::register,
        qa::register,
        verify::register,
        stance::register,
        classify::register,
        neural::register,
    ];
    parts.iter().for_each(|register| register(&mut registry));
    registry
}
