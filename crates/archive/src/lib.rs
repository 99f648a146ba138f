//! Stores and searches years of minutes with their findings.
