//! The readers, on files about the fictional みどり野町.

mod budget;
mod minutes;
mod pdf;
mod pdf_writer;
mod printed;
