//! The NTCIR QA Lab-PoliInfo tasks: official formats, methods and scorers.
