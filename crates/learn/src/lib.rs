//! Learners, retrieval, metrics and model files for shingi.
