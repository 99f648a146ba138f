//! Runs every shingi analysis over a meeting.
