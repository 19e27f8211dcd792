//! Turns text into sparse rows of word and word-pair features.
