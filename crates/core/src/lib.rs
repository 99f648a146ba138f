//! Minutes, budgets and the Japanese text core of shingi.
