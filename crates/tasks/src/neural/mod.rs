//! The papers' neural methods. A build without the feature `neural` lists them, and says how to get them.

mod catalogue;

#[cfg(not(feature = "neural"))]
#[path = "absent.rs"]
mod methods;
#[cfg(feature = "neural")]
mod methods;

pub(crate) use methods::register;
