//! The text layer of a PDF.

/// Why a PDF cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum PdfProblem {}
