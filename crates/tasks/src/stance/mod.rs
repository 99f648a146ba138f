//! The `stance` task.

use crate::Registry;

pub(crate) fn register(_registry: &mut Registry) {}
