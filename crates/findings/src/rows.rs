//! Findings as flat records.
