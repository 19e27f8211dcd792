//! What users type for offences and dates.

use oldbailey_corpus::{DateError, DateRange, Names, Trial, opening_words};

use crate::support::assert_says;

#[test]
fn offences_resolve_however_they_are_typed() {
    let names = Names::of_offences(&[Trial {
        offences: vec!["theft/sheepWorrying".into()],
        ..Trial::default()
    }]);
    for (typed, meant) in [
        ("THEFT/simplelarceny", "theft/simpleLarceny"),
        (" burglary ", "theft/burglary"),
        ("highway robbery", "violentTheft/highwayRobbery"),
        ("robbery", "violentTheft/robbery"),
        ("violent-theft", "violentTheft"),
        ("sheep_worrying", "theft/sheepWorrying"),
    ] {
        assert_eq!(names.resolve(typed).unwrap(), meant);
    }
    for (typed, message) in [
        ("burglery", "the nearest is theft/burglary"),
        ("theft/murder", "the nearest is kill/murder"),
        ("bankruptcy", "the nearest is deception/bankrupcy"),
        ("coining", "the nearest is royalOffences/coiningOffences"),
        ("other", "could be any of breakingPeace/other, damage/other"),
    ] {
        assert_says(&names.resolve(typed).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_day_can_be_spelt_in_any_unambiguous_way() {
    let day = jiff::civil::date(1834, 11, 24);
    let spellings = "1834-11-24|18341124|1834/11/24|24.11.1834|11/24/1834|24 November 1834|24th of Nov. 1834|\
        Nov 24, 1834|24-NOV-1834|1834-11-24 00:00:00|1834-11-24T09:30:00Z";
    for text in spellings.split('|') {
        assert_eq!(
            text.parse(),
            Ok(DateRange {
                first: day,
                last: day
            }),
            "{text}"
        );
    }
}

#[test]
fn months_years_and_decades_cover_their_days() {
    for (text, days) in [
        ("1836-02", "1836-02-01 1836-02-29"),
        ("February 1835", "1835-02-01 1835-02-28"),
        ("1839", "1839-01-01 1839-12-31"),
        ("1830s", "1830-01-01 1839-12-31"),
    ] {
        let DateRange { first, last } = text.parse().unwrap();
        assert_eq!(format!("{first} {last}"), days);
    }
}

#[test]
fn doubtful_dates_are_refused() {
    assert!(matches!(
        "01/02/1834".parse::<DateRange>(),
        Err(DateError::Ambiguous(_))
    ));
    for text in [
        "",
        "34",
        "24/11/34",
        "1834-13",
        "1835-02-29",
        "1834s",
        "1830-1839",
        "soon",
    ] {
        assert_eq!(
            text.parse::<DateRange>(),
            Err(DateError::NotADate(text.into()))
        );
    }
}

#[test]
fn opening_words_fit_their_width() {
    for (text, width, opening) in [
        ("a  b\nc", 5, "a b c"),
        ("café au lait", 8, "café au…"),
        ("unbroken", 4, "unb…"),
        ("x", 0, ""),
    ] {
        assert_eq!(opening_words(text, width), opening);
    }
}
