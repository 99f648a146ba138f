//! Makes Japanese assembly minutes usable: money, questions, claims and stances.
