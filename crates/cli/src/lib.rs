//! Find the trials you need in the Old Bailey Proceedings.
