//! One invented trial, marked up as the Proceedings are.

use fastrand::Rng;

use super::markup::{described, interp, join};
use super::offences::{OFFENCES, Offence};
use super::phrases::{self, ANY_TRIAL, DEFENCE, OPENING, THEMES, Theme};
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

/// Writes one trial's parts. The order of its random draws decides the sample.
struct Writer<'a> {
    rng: &'a mut Rng,
    date: u32,
    is_woman: bool,
}

impl Writer<'_> {
    /// Draws an offence, as often as it was charged at the time.
    fn offence(&mut self) -> &'static Offence {
        let total: u32 = OFFENCES.iter().map(|it| it.weight_on(self.date)).sum();
        let mut ticket = self.rng.u32(..total);
        for offence in &OFFENCES {
            let weight = offence.weight_on(self.date);
            if ticket < weight {
                return offence;
            }
            ticket -= weight;
        }
        unreachable!("the ticket is below the sum of the weights")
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
            let age = 11 + self.rng.u32(..15) + self.rng.u32(..6).pow(2);
            tags += &interp("age", &age.to_string());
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
        described("offence", &key.into(), &self.fill(offence.charge))
    }

    fn evidence(&mut self, offence: &Offence) -> Vec<String> {
        let theme = THEMES.iter().find(|theme| chance(self.rng, theme.percent));
        let witnesses = if chance(self.rng, 4) {
            self.rng.u32(6..16)
        } else {
            self.rng.u32(1..4)
        };
        let mut paragraphs = Vec::new();
        for _ in 0..witnesses {
            paragraphs.push(self.testimony(offence, theme));
        }
        if chance(self.rng, 35) {
            paragraphs.push(format!(
                r#"<hi rend="italic">Prisoner's Defence.</hi> {}."#,
                self.phrase(DEFENCE)
            ));
        }
        paragraphs
    }

    /// One witness's paragraph.
    fn testimony(&mut self, offence: &Offence, theme: Option<&Theme>) -> String {
        let mut sentences = vec![self.phrase(OPENING)];
        for _ in 0..self.rng.u32(2..8) {
            let source = match self.rng.u32(..100) {
                0..25 => offence.evidence,
                25..45 => self.offence().evidence,
                _ => ANY_TRIAL,
            };
            sentences.push(self.phrase(source));
        }
        if let Some(theme) = theme {
            sentences.extend([self.phrase(theme.phrases), self.phrase(theme.phrases)]);
        }
        let name = self.fill("{given} {surname}").to_uppercase();
        let said = self.break_lines(sentences.join("—"));
        format!(r#"<persName type="witnessName">{name}</persName>. {said}."#)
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
            0..24 => return described("verdict", &"notGuilty".into(), "NOT GUILTY") + ".",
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
            described("verdict", &key.into(), words),
            described("punishment", &sentence.into(), &self.fill(term))
        )
    }

    /// One of some phrases that `¦` separates, with its braces filled.
    fn phrase(&mut self, phrases: &str) -> String {
        let phrase = *pick(self.rng, &phrases.split('¦').collect::<Vec<_>>());
        self.fill(phrase)
    }

    /// One of some choices that `|` separates.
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

    /// What goes in a pair of braces, which hold a name or a list of choices.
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
