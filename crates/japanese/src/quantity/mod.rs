//! Numbers with their sign, unit and bound, whether they are a level or a change, and what they measure.

mod change;
mod measured;
mod number;
mod rounding;
mod value;

pub(crate) use number::find;
pub use value::{Direction, Quantity, Unit};

use crate::tree::Tree;

/// Gives each of a sentence's `quantities` its place in the parse. `text` is the document's.
pub(crate) fn relate(text: &str, tree: &Tree, mut quantities: Vec<Quantity>) -> Vec<Quantity> {
    for quantity in &mut quantities {
        let Some(at) = tree.before(quantity.number.end) else {
            return Vec::new();
        };
        quantity.bunsetsu = at;
    }
    let nouns = measured::Nouns::new(tree, &quantities);
    for index in 0..quantities.len() {
        if !quantities[index].unit.is_name() {
            quantities[index].measures = nouns.measured(&quantities[index], &quantities[..index]);
        }
    }
    // From the last, since the first of a range or list takes its change from the next.
    for index in (0..quantities.len()).rev() {
        if !quantities[index].unit.is_name() {
            quantities[index].change = change::direction(text, tree, &quantities[index], &quantities[index + 1..]);
        }
    }
    quantities
}
