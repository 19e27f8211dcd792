//! Queries that can't be parsed.

use oldbailey_index::Query;

#[test]
fn each_mistake_is_named_and_placed() {
    let queries = [
        "  ",
        "drunk OR",
        "OR drunk",
        "drunk AND OR tipsy",
        "drunk NOT",
        "drunk - sober",
        "(gin OR rum",
        "gin) rum",
        "gin ()",
        "é \"in liquor",
        "\"\"",
        "\"husband struck\"~",
        "\"husband struck\"~5000",
        "waistcoat~2",
        "waist*~",
        "drunk|tipsy",
        "wom?n",
        "offence:",
        "offence:(murder OR verdict:guilty)",
        "date:[1780 1839]",
        "age:<14",
        "[1780 TO 1839]",
    ];
    let explain = |query| format!("{query}\n    {}\n", Query::parse(query).unwrap_err());
    insta::assert_snapshot!(queries.map(explain).concat());
    assert_eq!(Query::parse("é \"in liquor").unwrap_err().offset(), 3);
}

#[test]
fn the_limits_are_as_stated() {
    let nested = |depth| "(".repeat(depth) + "gin" + &")".repeat(depth);
    assert!(Query::parse(&nested(Query::MOST_DEPTH)).is_ok());
    let long = "é".repeat(Query::MOST_CHARACTERS);
    assert!(Query::parse(&long).is_ok());
    for (query, complaint) in [
        (nested(Query::MOST_DEPTH + 1), "deeper than the limit of 32"),
        ("NOT ".repeat(2000) + "gin", "deeper than the limit of 32"),
        (long + "e", "limit of 10000 characters"),
        ("a ".repeat(1001), "limit of 1000 words"),
    ] {
        let error = Query::parse(&query).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
