//! A workbook gives what its sheet shows.

use crate::support::{assert_says, brief, labelled, read, workbook_of};

/// A row of text cells, or of cells given as XML.
fn row(cells: &[&str]) -> String {
    let mut xml = String::new();
    for cell in cells {
        if cell.starts_with("<c") {
            xml += cell;
        } else {
            xml += &format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#);
        }
    }
    format!("<row>{xml}</row>")
}

/// How `number` is read as an id and as a date, in a cell with this format.
fn shown(number: &str, format: &str, properties: &str) -> [String; 2] {
    let cell = format!(r#"<c s="1"><v>{number}</v></c>"#);
    let rows = row(&["id", "date", "label", "text"]) + &row(&[&cell, &cell, "x", "y"]);
    let sheet = format!("<sheetData>{rows}</sheetData>");
    let book = workbook_of(&[("Data", sheet)], format, properties);
    let document = read(&labelled(), "t.xlsx", book).unwrap().remove(0);
    [document.id, document.date.unwrap().to_string()]
}

#[test]
fn numbers_and_dates_are_as_precise_as_their_formats() {
    for (number, format, expected) in [
        ("42", "00000", "00042"),
        ("42", "&quot;MS-&quot;000", "MS-042"),
        ("1.1", "0.00", "1.10"),
        ("123456789012", "General", "123456789012"),
        ("1847", "General", "1847"),
        ("1847", "0", "1847"),
        ("17107", "mmm-yy", "1946-11"),
        ("17107", "yyyy", "1946"),
        ("17107", "[$-809]d mmmm yyyy;@", "1946-11-01"),
        ("17107", "d-mmm", "1-Nov"),
        ("-23735", "mm/yyyy", "1835-01"),
        ("0.5", "h:mm", "12:00"),
    ] {
        assert_eq!(shown(number, format, ""), [expected; 2], "{format}");
    }
}

#[test]
fn the_1904_date_system_counts_both_ways_from_its_own_start() {
    let properties = r#"<workbookPr date1904="true"/>"#;
    for (serial, day) in [
        ("366", "1905-01-01"),
        ("0", "1904-01-01"),
        ("-25197", "1835-01-05"),
    ] {
        assert_eq!(shown(serial, "dd/mm/yyyy", properties), [day; 2]);
    }
}

#[test]
fn a_merged_cell_belongs_to_each_of_its_rows() {
    let rows = [
        ["My letters", ""],
        ["label", "text"],
        ["x", "a"],
        ["", "b"],
        ["", ""],
        ["", "c"],
    ];
    let sheet = format!(
        r#"<sheetData>{}</sheetData><mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="A3:A5"/></mergeCells>"#,
        rows.map(|cells| row(&cells)).concat()
    );
    let documents = read(
        &labelled(),
        "t.xlsx",
        workbook_of(&[("Data", sheet)], "0", ""),
    )
    .unwrap();
    assert_eq!(brief(&documents), ["1|x|a", "2|x|b", "3||c"]);
}

#[test]
fn a_formula_needs_a_saved_value_where_it_is_read() {
    let with = |cells: [&str; 3]| {
        let rows = row(&["label", "text", "length"]) + &row(&cells);
        let book = workbook_of(
            &[("Data", format!("<sheetData>{rows}</sheetData>"))],
            "0",
            "",
        );
        read(&labelled(), "t.xlsx", book).map(|documents| brief(&documents))
    };
    let (unsaved, saved) = (
        "<c><f>D2</f><v/></c>",
        r#"<c t="str"><f>D2</f><v>a</v></c>"#,
    );
    assert_eq!(with(["x", saved, unsaved]).unwrap(), ["1|x|a"]);
    assert_says(
        &with(["x", unsaved, ""]).unwrap_err(),
        "line 2: the formula in B2 has no saved value",
    );
}

#[test]
fn another_file_under_a_workbooks_name_is_called_what_it_is() {
    let refusal = |bytes: &[u8]| read(&Default::default(), "t.xlsx", bytes).unwrap_err();
    assert_says(&refusal(b""), "the file is empty");
    assert_says(&refusal(b"\xd0\xcf\x11\xe0\xa1\xb1"), "has a password");
    assert_says(&refusal(b"id,text\n1,oars\n"), "end its name with .csv");
}
