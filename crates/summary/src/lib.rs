//! Summarises questions and answers in the style of a council newsletter.
