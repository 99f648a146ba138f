//! Finds a task's method by name.

use itertools::Itertools;

use crate::system::Pair;
use crate::{Method, System, Task, TaskError};

/// Every pair of a task and a method.
#[derive(Default)]
pub struct Registry(Vec<Box<dyn System>>);

impl Registry {
    /// Adds a method of task `T`.
    pub(crate) fn add<T: Task>(&mut self, method: impl Method<T>) {
        self.0.push(Box::new(Pair::<T>(Box::new(method))));
    }

    /// All pairs, in the order added.
    pub fn systems(&self) -> impl Iterator<Item = &dyn System> {
        self.0.iter().map(AsRef::as_ref)
    }

    /// The named method of `task`, or its default.
    pub fn find(&self, task: &str, method: Option<&str>) -> Result<&dyn System, TaskError> {
        let of_task = self.systems().filter(|system| system.task().eq_ignore_ascii_case(task)).collect_vec();
        let Some(&default) = of_task.first() else {
            let tasks = self.systems().map(System::task).unique().join(", ");
            return Err(TaskError::Usage(format!("there is no task `{task}`; there are {tasks}")));
        };
        let Some(method) = method else { return Ok(default) };
        of_task.iter().copied().find(|system| system.about().name.eq_ignore_ascii_case(method)).ok_or_else(|| {
            let methods = of_task.iter().map(|system| system.about().name).join(", ");
            TaskError::Usage(format!("`{task}` has no method `{method}`; it has {methods}"))
        })
    }
}
