//! Learners from their names.

use std::str::FromStr;

use crate::{Error, Learner};

impl Learner {
    /// Reads a list such as `turkel,nbsvm`, in which `turkel` stands for his seven.
    ///
    /// # Errors
    /// If a name is unknown.
    pub fn parse_list(list: &str) -> Result<Vec<Self>, Error> {
        let mut learners = Vec::new();
        for name in list.split(',').map(str::trim) {
            let named = if name.eq_ignore_ascii_case("turkel") {
                Self::TURKEL.to_vec()
            } else {
                vec![name.parse()?]
            };
            for learner in named {
                if !learners.contains(&learner) {
                    learners.push(learner);
                }
            }
        }
        Ok(learners)
    }
}

impl FromStr for Learner {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || Error::UnknownLearner(name.to_owned());
        let lower = name.trim().to_lowercase();
        let (family, k) = match lower.split_once(':') {
            Some((family, k)) => (family, Some(k)),
            None => (lower.as_str(), None),
        };
        let mut all = Self::ALL.iter().copied();
        let learner = all
            .find(|it| it.to_string() == family)
            .ok_or_else(unknown)?;
        match k.map(str::parse) {
            None => Ok(learner),
            Some(Ok(k @ 1..)) => learner.with_k(k).ok_or_else(unknown),
            Some(_) => Err(unknown()),
        }
    }
}
