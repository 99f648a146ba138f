//! Pairs questions with their answers in assembly minutes.
