//! Limited-memory BFGS with an L2 penalty.

use std::collections::VecDeque;

use super::{Trainer, add_scaled};

const MEMORY: usize = 8;
const TOLERANCE: f64 = 1e-6;

/// A past step, the change of gradient over it, and their product.
type Curvature = (Vec<f32>, Vec<f32>, f32);

/// Minimises `loss`, which adds its gradient to its second argument, from the origin.
pub(super) fn minimize(size: usize, trainer: &Trainer, loss: impl Fn(&[f32], &mut [f32]) -> f64) -> Vec<f32> {
    let evaluate = |point: &[f32]| {
        let mut gradient: Vec<f32> = point.iter().map(|weight| weight * trainer.l2 as f32).collect();
        (loss(point, &mut gradient) + trainer.l2 / 2.0 * f64::from(dot(point, point)), gradient)
    };
    let mut point = vec![0.0; size];
    let (mut value, mut gradient) = evaluate(&point);
    let mut history: VecDeque<Curvature> = VecDeque::new();
    for _ in 0..trainer.iterations {
        let uphill = newton_step(&gradient, &history);
        let slope = f64::from(dot(&uphill, &gradient));
        let accepted = (0..20).map(|halvings| 0.5_f32.powi(halvings)).find_map(|length| {
            let mut next = point.clone();
            add_scaled(&mut next, &uphill, -length);
            let (next_value, next_gradient) = evaluate(&next);
            (next_value < value - 1e-4 * f64::from(length) * slope).then_some((next, next_value, next_gradient))
        });
        let Some((next, next_value, next_gradient)) = accepted else { break };
        let (step, change) = (difference(&next, &point), difference(&next_gradient, &gradient));
        let product = dot(&step, &change);
        if product > 0.0 {
            history.push_front((step, change, product));
            history.truncate(MEMORY);
        }
        let converged = value - next_value < TOLERANCE * value.abs();
        (point, value, gradient) = (next, next_value, next_gradient);
        if converged {
            break;
        }
    }
    point
}

fn newton_step(gradient: &[f32], history: &VecDeque<Curvature>) -> Vec<f32> {
    let mut direction = gradient.to_vec();
    let mut shares = Vec::new();
    for (step, change, product) in history {
        let share = dot(step, &direction) / product;
        add_scaled(&mut direction, change, -share);
        shares.push(share);
    }
    let scale = match history.front() {
        Some((_, change, product)) => product / dot(change, change),
        None => 1.0 / dot(gradient, gradient).sqrt().max(1e-12),
    };
    direction.iter_mut().for_each(|value| *value *= scale);
    for ((step, change, product), share) in history.iter().zip(shares).rev() {
        let correction = share - dot(change, &direction) / product;
        add_scaled(&mut direction, step, correction);
    }
    direction
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| f64::from(left * right)).sum::<f64>() as f32
}

fn difference(left: &[f32], right: &[f32]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}
