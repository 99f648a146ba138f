//! The published neural PoliInfo systems, on candle.
