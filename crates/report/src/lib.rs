//! Tables, plots and an offline page for Old Bailey experiments.
