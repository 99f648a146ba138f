//! IPADIC, compiled and embedded for shingi.
