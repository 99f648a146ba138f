//! Readers for minutes and budgets as Japanese governments publish them.
