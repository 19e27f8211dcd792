//! A browser page and store for reading documents in ranked order.
