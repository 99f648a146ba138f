//! Gives each spoken amount its role and its budget row.
