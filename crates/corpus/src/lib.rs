//! Reads the Old Bailey Proceedings, tables and text folders as trials and documents.
