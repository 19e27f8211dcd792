//! Counting trials, defendants and charges.

use oldbailey_corpus::{Document, DocumentDate, Field};
use oldbailey_index::{Collection, Error, Query, Tabulation, Unit};

use crate::fields::trials;

fn tabulation(
    collection: &Collection,
    by: &str,
    unit: Unit,
    filter: &str,
) -> Result<Tabulation, Error> {
    let by = by.split(',').map(|name| collection.variable(name));
    Ok(Tabulation {
        by: by.collect::<Result<_, _>>()?,
        unit,
        filter: match filter {
            "" => Query::default(),
            _ => Query::parse(filter).unwrap(),
        },
        weights: None,
    })
}

/// Each cell as `values count/out of`, or the error.
fn table(collection: &Collection, by: &str, unit: Unit, filter: &str) -> String {
    match tabulation(collection, by, unit, filter).and_then(|it| collection.tabulate(&it)) {
        Ok(counts) => {
            let cells = counts.cells.iter();
            let cells =
                cells.map(|it| format!("{} {}/{}", it.values.join(","), it.count, it.out_of));
            Vec::from_iter(cells).join("; ")
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_unit_is_counted_once_in_a_cell_and_values_hold_for_one_charge() {
    use Unit::{Charges, Defendants, Documents};
    let trials = trials();
    for (by, unit, filter, wanted) in [
        ("decade", Documents, "", "1770s 1/3; 1780s 1/3; 1840s 1/3"),
        ("50 years", Charges, "", "1750-1799 4/4"),
        (
            "1700-1779/1780s",
            Documents,
            "",
            "1700-1779 1/3; 1780s 1/3; other dates 1/3",
        ),
        (
            "verdict",
            Documents,
            "",
            "guilty 2/3; notGuilty 2/3; none recorded 1/3",
        ),
        (
            "gender,verdict",
            Charges,
            "",
            "female,guilty 1/3; female,notGuilty 2/3; male,guilty 1/1",
        ),
        (
            "gender,verdict",
            Defendants,
            "",
            "female,guilty 1/2; female,notGuilty 2/2; male,guilty 1/1",
        ),
        (
            "age",
            Defendants,
            "",
            "under 15 1/3; 40 to 49 1/3; none recorded 1/3",
        ),
        // The acquitted wife has no sentence, but her trial has one.
        ("sentence", Documents, "", "death 1/3; none recorded 2/3"),
        (
            "Victim Gender",
            Charges,
            "offence:murder",
            "female 1/2; male 1/2; none recorded 1/2",
        ),
        // Her husband's conviction is not counted with her.
        (
            "verdict",
            Charges,
            "gender:female offence:murder",
            "notGuilty 1/1",
        ),
        (
            "offence-category,verdict-detail",
            Charges,
            "spoon",
            "theft,guilty/pleadedGuilty 1/2; theft,notGuilty 1/2",
        ),
    ] {
        assert_eq!(table(&trials, by, unit, filter), wanted, "{by}");
    }
}

#[test]
fn a_cell_has_the_documents_that_it_counts() {
    let trials = trials();
    let tabulation = tabulation(&trials, "gender,verdict", Unit::Documents, "").unwrap();
    let counts = trials.tabulate(&tabulation).unwrap();
    assert!(counts.has_overlaps() && counts.total == 3);
    for cell in counts.cells {
        let documents = trials.documents_in_cell(&tabulation, &cell.values).unwrap();
        assert_eq!(documents.len(), cell.count, "{:?}", cell.values);
    }
    let convicted_woman = ["female", "guilty"].map(String::from);
    assert_eq!(
        trials
            .documents_in_cell(&tabulation, &convicted_woman)
            .unwrap(),
        [1]
    );
}

fn letters<'a>(cells: impl IntoIterator<Item = (&'a str, String)>) -> Collection {
    let letter = |(date, value): (&str, String)| Document {
        date: Some(DocumentDate::read(date)),
        fields: vec![Field {
            name: "Home town".into(),
            is_list: value.contains('|'),
            value: value.replace('|', "\n"),
        }],
        ..Document::default()
    };
    cells.into_iter().map(letter).collect()
}

#[test]
fn a_column_is_counted_whatever_its_case_and_vague_dates_stay_vague() {
    let cells = [
        ("1847", "Cork"),
        ("1847-03", "cork"),
        ("1840s", "Cork|Bray"),
        ("c. 1850", "NA"),
        ("1851", "10"),
        ("1851", "9"),
    ];
    let letters = letters(cells.map(|(date, town)| (date, town.to_owned())));
    let table = |by| table(&letters, by, Unit::Documents, "");
    assert_eq!(
        table("home_town"),
        "9 1/6; 10 1/6; Bray 1/6; Cork 3/6; none recorded 1/6"
    );
    assert_eq!(table("year"), "1847 2/6; 1851 2/6; undated 2/6");
    assert_eq!(table("decade"), "1840s 3/6; 1850s 2/6; undated 1/6");
}

#[test]
fn a_wrapped_cell_is_one_value_and_a_list_is_several() {
    let towns = ["New Ross", "New\nRoss", "New \n Ross", "New|Ross", "3|12"];
    let letters = letters(towns.map(|town| ("1847", town.to_owned())));
    let table = |filter| table(&letters, "home_town", Unit::Documents, filter);
    assert_eq!(table(""), "3 1/5; 12 1/5; New 1/5; New Ross 3/5; Ross 1/5");
    assert_eq!(table("home_town:\"new ross\""), "New Ross 3/3");
    assert_eq!(table("home_town:[10 TO 20]"), "3 1/1; 12 1/1");
}

#[test]
fn a_table_that_cannot_be_made_says_why() {
    let letters = letters((0..6000).map(|number| ("1847", number.to_string())));
    for (by, unit, cause) in [
        (
            "home town",
            Unit::Documents,
            "more than 5000 different values",
        ),
        (
            "verdict",
            Unit::Documents,
            "no field `verdict` to count by; these documents have decade, year, Home town",
        ),
        ("year,year", Unit::Documents, "1 to 6 different fields"),
        ("1850-1840", Unit::Documents, "not a list of periods"),
        ("year", Unit::Charges, "only trials have charges"),
    ] {
        let message = table(&letters, by, unit, "");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn of_a_trial_with_two_named_charges_only_those_are_counted() {
    let query = "gender:female gender:male verdict:(guilty OR notGuilty) offence:murder";
    let both = table(&trials(), "gender", Unit::Defendants, query);
    assert_eq!(both, "female 1/2; male 1/2");

    let mut couple = trials().document(0).unwrap();
    let case = couple.case.as_mut().unwrap();
    let mut theft = case.charges[1].clone();
    theft.offence = Some("theft/burglary".into());
    case.charges.push(theft);
    let query = "gender:female offence:murder offence:burglary";
    let hers = table(&[couple].into(), "gender", Unit::Defendants, query);
    assert_eq!(hers, "female 1/1");
}

#[test]
fn a_table_takes_the_query_that_left_a_value_out() {
    let query = "-verdict:pleadedGuilty date:1770s";
    let chosen = trials().select(&query.parse().unwrap()).unwrap();
    assert_eq!(
        table(&chosen, "decade", Unit::Documents, query),
        "1770s 1/1"
    );
}

#[test]
fn columns_whose_names_differ_only_in_marks_are_told_apart() {
    let row = |cells: &[(&str, &str)]| Document {
        fields: Vec::from_iter(cells.iter().map(|&(name, value)| Field {
            name: name.into(),
            value: value.into(),
            is_list: false,
        })),
        ..Document::default()
    };
    let prices = Collection::from([row(&[("cost $", "5"), ("cost £", "1")])]);
    assert_eq!(table(&prices, "cost £", Unit::Documents, ""), "1 1/1");
    assert_eq!(
        table(&prices, "Cost $", Unit::Documents, "\"cost £\":5"),
        ""
    );
    assert!(table(&prices, "cost", Unit::Documents, "").contains("could be any of"));

    let two_files =
        Collection::from([row(&[("Home town", "Cork")]), row(&[("home_town", "Cork")])]);
    assert_eq!(
        table(&two_files, "home town", Unit::Documents, ""),
        "Cork 2/2"
    );
}
