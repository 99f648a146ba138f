//! The local web app of shingi.
