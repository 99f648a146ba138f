//! Every analysis runs on any minutes, and all its spans slice them.
#![no_main]

use std::sync::LazyLock;

use shingi_core::Budget;
use shingi_findings::rows::{AmountRow, QuestionRow, StanceRow};
use shingi_findings::{Engine, Models, Record};
use shingi_formats::{budget, minutes};

static MODELS: LazyLock<Models> = LazyLock::new(Models::builtin);
static BUDGET: LazyLock<Budget> = LazyLock::new(|| {
    budget::read("budget", include_bytes!("../../examples/budget.csv"), &Default::default()).unwrap().budget
});
static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(&BUDGET, &MODELS));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).replace('\u{fffd}', "");
    for meeting in minutes::read("fuzz", text.as_bytes(), &Default::default()).unwrap_or_default().meetings {
        let record = ENGINE.analyze(meeting);
        QuestionRow::all(&record);
        let Record { meeting, findings } = record;
        AmountRow::all(&meeting, &findings.mentions, &findings.corrections, &BUDGET);
        StanceRow::all(&meeting, &findings.positions);
        drop(shingi_verify::Checker::new(&[meeting]).check(shingi_core::text::tail(&text, 40)));
    }
});
