//! Finds who stood for and against each bill or topic.
