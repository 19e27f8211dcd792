//! Text classifiers that train, calibrate, explain and save themselves.
