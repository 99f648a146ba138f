//! The neural methods in a build that has no tensors.

use std::path::Path;

use super::catalogue;
use crate::{About, Method, Options, Registry, Task, TaskError, Training};
use crate::{bam::Bam, classify::Classify, qa::Qa, stance::Stance, summarize::Summarize, verify::Verify};

pub(crate) fn register(registry: &mut Registry) {
    registry.add::<Bam>(Absent(catalogue::IBRK));
    registry.add::<Bam>(Absent(catalogue::JRIRD));
    registry.add::<Summarize>(Absent(catalogue::KSU_SUMMARIZE));
    registry.add::<Classify>(Absent(catalogue::KSU_CLASSIFY));
    registry.add::<Qa>(Absent(catalogue::AKBL_QA));
    registry.add::<Verify>(Absent(catalogue::AKBL_VERIFY));
    registry.add::<Stance>(Absent(catalogue::AKBL_STANCE));
}

struct Absent(About);

impl Absent {
    fn refusal(&self) -> TaskError {
        TaskError::Usage(format!(
            "`{}` is a neural method, and this build has none. In shingi's source folder, run \
             `cargo install --locked --path crates/cli --features neural` (for a GPU, `--features cuda` or `metal`)",
            self.0.name
        ))
    }
}

impl<T: Task> Method<T> for Absent {
    fn about(&self) -> About {
        self.0
    }

    fn train(&self, _: &Training<T>, _: &Path) -> Result<(), TaskError> {
        Err(self.refusal())
    }

    fn predict(
        &self,
        _: &[&T::Input],
        _: &T::Context,
        _: Option<&Path>,
        _: &Options,
    ) -> Result<Vec<T::Label>, TaskError> {
        Err(self.refusal())
    }
}
