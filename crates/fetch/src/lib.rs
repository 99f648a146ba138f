//! A polite, resumable client for the National Diet minutes API.
