//! Turns text into sparse rows of feature ids.
//!
//! An [`Analyser`] says what a word is, and [`Tokens`] cuts a collection into words once.
//! [`Copies`] finds the texts that repeat each other. A [`Recipe`] says which features a text has, and
//! fitting one gives a [`Vocabulary`] and a [`Row`] for each text. The vocabulary then makes rows
//! for new texts.
//!
//! ```
//! use oldbailey_features::{Keep, Recipe, Tokens, Vocabulary};
//!
//! let tokens = Tokens::new(&["He stole a silver watch.", "She stole the watch, and ran."]);
//! let (vocabulary, rows) = Vocabulary::fit(Recipe::ContentWords, &tokens, Keep::ALL);
//! assert_eq!(rows[0].features.len(), 3);
//!
//! let new = &vocabulary.rows(&["A SILVER spoon"])[0];
//! assert_eq!(vocabulary.name(new.features[0]), "silver");
//! ```

mod analyser;
mod bag;
mod columns;
mod copies;
mod extractor;
mod fitting;
mod folding;
mod frequencies;
mod keep;
mod layers;
mod lexicon;
mod recipe;
pub mod stored;
mod term;
mod term_map;
mod tokeniser;
mod tokens;
mod vocabulary;
mod words;

pub use analyser::{Analyser, Token, is_word};
pub use columns::Columns;
pub use copies::Copies;
pub use folding::without_accents;
pub use keep::Keep;
pub use lexicon::Lexicon;
pub use recipe::{Recipe, tf_idf};
pub use tokeniser::{NumberedText, Tokenised, Tokeniser};
pub use tokens::{Tokens, batches};
pub use vocabulary::{LAYERED_SQUARED_LENGTH, Row, Vocabulary};
