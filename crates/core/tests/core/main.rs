//! The text core, through its public interface.

mod amounts;
mod dates;
mod text;

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 1000,
        ..Default::default()
    }
}
