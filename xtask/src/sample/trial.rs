//! One invented trial, marked up as the Proceedings are.

use fastrand::Rng;

use super::offences::{OFFENCES, Offence};
use super::phrases::{self, ANY_TRIAL, DEFENCE, OPENING, THEMES};
use super::random::{chance, pick};

/// Ids start with `i`, so that none is the id of a real trial.
pub(super) fn write(rng: &mut Rng, date: u32, number: usize) -> String {
    let is_woman = chance(rng, 24);
    let mut writer = Writer {
        rng,
        date,
        is_woman,
    };
    let offence = writer.offence();
    let second = chance(writer.rng, 5).then(|| writer.offence());

    let mut paragraphs = vec![writer.indictment(number, offence)];
    if let Some(second) = second {
        let charge = writer
            .charge(second)
            .replace(r#"id="offence""#, r#"id="second-offence""#);
        paragraphs.push(format!("2nd COUNT, for {charge}."));
    }
    let pleads_guilty = chance(writer.rng, 9);
    if !pleads_guilty {
        paragraphs.extend(writer.evidence(offence));
    }
    paragraphs.push(writer.outcome(pleads_guilty));

    let mut joins = join("criminalCharge", "defendant offence verdict");
    if second.is_some() {
        joins += &join("criminalCharge", "defendant second-offence verdict");
    }
    if paragraphs
        .iter()
        .any(|text| text.contains(r#"id="punishment""#))
    {
        joins += &join("defendantPunishment", "defendant punishment");
    }
    let body: String = paragraphs
        .iter()
        .map(|text| format!("<p>{text}</p>\n"))
        .collect();
    let date_tag = interp("date", &date.to_string());
    format!(
        "<div1 type=\"trialAccount\" id=\"i{date}-{number}\">{date_tag}{joins}\n{body}</div1>\n"
    )
}

/// Ids need only be distinct within a trial.
fn join(result: &str, targets: &str) -> String {
    format!(r#"<join result="{result}" targets="{targets}"/>"#)
}

fn interp(kind: &str, value: &str) -> String {
    format!(r#"<interp type="{kind}" value="{value}"/>"#)
}

/// An offence, verdict or punishment: its tags, then its words.
fn described(kind: &str, key: &str, words: &str) -> String {
    let tags = ["Category", "Subcategory"].iter().zip(key.split('/'));
    let tags: String = tags
        .map(|(level, value)| interp(&format!("{kind}{level}"), value))
        .collect();
    format!(r#"<rs id="{kind}" type="{kind}Description">{tags}{words}</rs>"#)
}

struct Writer<'a> {
    rng: &'a mut Rng,
    date: u32,
    is_woman: bool,
}

impl Writer<'_> {
    fn offence(&mut self) -> &'static Offence {
        let era = usize::from(self.date > 1827_0701);
        let mut ticket = self
            .rng
            .u32(..OFFENCES.iter().map(|o| o.weight[era]).sum::<u32>());
        let drawn = OFFENCES
            .iter()
            .find(|offence| match ticket.checked_sub(offence.weight[era]) {
                Some(rest) => {
                    ticket = rest;
                    false
                }
                None => true,
            });
        drawn.expect("the ticket is below the sum of the weights")
    }

    fn indictment(&mut self, number: usize, offence: &Offence) -> String {
        let (gender, given) = if self.is_woman {
            ("female", phrases::WOMEN)
        } else {
            ("male", phrases::MEN)
        };
        let (given, surname) = (self.choose(given), self.fill("{surname}"));
        let mut tags =
            interp("gender", gender) + &interp("given", &given) + &interp("surname", &surname);
        if chance(self.rng, 70) {
            tags += &interp(
                "age",
                &(11 + self.rng.u32(..15) + self.rng.u32(..6).pow(2)).to_string(),
            );
        }
        let name = format!("{given} {surname}").to_uppercase();
        let charge = self.charge(offence);
        format!(
            r#"{number}. <persName id="defendant" type="defendantName">{tags}{name}</persName> was indicted for {charge}."#
        )
    }

    /// Now and then the tag is that of some other offence, as in the real corpus.
    fn charge(&mut self, offence: &Offence) -> String {
        let key = if chance(self.rng, 3) {
            self.offence().key
        } else {
            offence.key
        };
        described("offence", key, &self.fill(offence.charge))
    }

    fn evidence(&mut self, offence: &Offence) -> Vec<String> {
        let theme = THEMES
            .iter()
            .find(|(percent, _)| chance(self.rng, *percent));
        let witnesses = if chance(self.rng, 4) {
            self.rng.u32(6..16)
        } else {
            self.rng.u32(1..4)
        };
        let mut paragraphs = Vec::new();
        for _ in 0..witnesses {
            let mut sentences = vec![self.phrase(OPENING)];
            for _ in 0..self.rng.u32(2..8) {
                let source = match self.rng.u32(..100) {
                    0..25 => offence.evidence,
                    25..45 => self.offence().evidence,
                    _ => ANY_TRIAL,
                };
                sentences.push(self.phrase(source));
            }
            if let Some((_, words)) = theme {
                sentences.extend([self.phrase(words), self.phrase(words)]);
            }
            let name = self.fill("{given} {surname}").to_uppercase();
            let said = self.break_lines(sentences.join("—"));
            paragraphs.push(format!(
                r#"<persName type="witnessName">{name}</persName>. {said}."#
            ));
        }
        if chance(self.rng, 35) {
            paragraphs.push(format!(
                r#"<hi rend="italic">Prisoner's Defence.</hi> {}."#,
                self.phrase(DEFENCE)
            ));
        }
        paragraphs
    }

    /// From November 1834 the files keep the printer's breaks within words.
    fn break_lines(&mut self, text: String) -> String {
        if self.date > 1834_1101 && chance(self.rng, 30) {
            return text.replacen("prisoner", "pri<lb/>soner", 1);
        }
        text
    }

    fn outcome(&mut self, pleads_guilty: bool) -> String {
        let (key, words) = match self.rng.u32(..100) {
            _ if pleads_guilty => ("guilty/pleadedGuilty", "PLEADED GUILTY"),
            0..24 => return described("verdict", "notGuilty", "NOT GUILTY") + ".",
            24..36 => ("guilty/withRecommendation", "GUILTY. Recommended to mercy"),
            _ => ("guilty", "GUILTY"),
        };
        let (sentence, term) = match self.rng.u32(..100) {
            0..40 => ("transport", "Transported for {Seven|Ten|Fourteen} Years"),
            40..90 => ("imprison", "Confined {Three|Six|Nine} Months"),
            _ => ("corporal/whipping", "Whipped and Discharged"),
        };
        format!(
            "{}.—{}.",
            described("verdict", key, words),
            described("punishment", sentence, &self.fill(term))
        )
    }

    fn phrase(&mut self, phrases: &str) -> String {
        let phrase = *pick(self.rng, &phrases.split('¦').collect::<Vec<_>>());
        self.fill(phrase)
    }

    fn choose(&mut self, choices: &str) -> String {
        pick(self.rng, &choices.split('|').collect::<Vec<_>>()).to_string()
    }

    /// Replaces each pair of braces, innermost first.
    fn fill(&mut self, template: &str) -> String {
        let mut text = template.to_owned();
        while let Some(close) = text.find('}') {
            let open = text[..close]
                .rfind('{')
                .expect("braces in phrases are balanced");
            let filling = self.filling(&text[open + 1..close]);
            text.replace_range(open..=close, &filling);
        }
        text
    }

    fn filling(&mut self, slot: &str) -> String {
        let pronoun = |his: &str, hers: &str| if self.is_woman { hers } else { his }.to_owned();
        match slot {
            "he" => pronoun("he", "she"),
            "him" => pronoun("him", "her"),
            "his" => pronoun("his", "her"),
            "n" => self.rng.u32(2..13).to_string(),
            "day" => format!(
                "{}th of {}",
                self.rng.u32(4..21),
                self.choose(phrases::MONTHS)
            ),
            "money" => self.fill(r#"{n}<hi rend="italic">{s|s|l}</hi>."#),
            "goods" => self.choose(phrases::GOODS),
            "trade" => self.choose(phrases::TRADES),
            "given" => self.choose(&[phrases::MEN, phrases::MEN, phrases::WOMEN].join("|")),
            "surname" => self.fill(phrases::SURNAME),
            "street" => self.fill("{surname}-{street|lane|court|row}"),
            "victim" => self.fill(r#"<persName type="victimName">{given} {surname}</persName>"#),
            choices => self.choose(choices),
        }
    }
}
