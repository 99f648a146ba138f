//! Writes shingi's findings as a page, a workbook or JSON.

pub mod csv;
