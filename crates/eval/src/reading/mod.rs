//! The reading loop: train on what has been read, read the best of the rest, and repeat.

mod ranker;
mod simulation;

pub use ranker::{Evidence, Ranker, Ranking};
pub use simulation::{Replay, Simulation, median_and_total};
