//! The SVG files.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use fastrand::Rng;
use oldbailey_eval::{CurveKind, Matrix, Period, Protocol};
use oldbailey_report::{Provenance, Report};
use roxmltree::{Document, Node};

use crate::made_up::{self, LEARNERS, files, files_of, provenance};
use crate::reading::words;

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn dots(document: &Document) -> Vec<(f64, f64)> {
    let circles = document
        .descendants()
        .filter(|node| node.has_tag_name("circle"));
    circles
        .map(|circle| (number(circle, "cx"), number(circle, "cy")))
        .collect()
}

fn of_class<'a>(document: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    document
        .descendants()
        .filter(|node| node.attribute("class") == Some(class))
        .collect()
}

fn with_every_curve() -> Matrix {
    let kinds = [CurveKind::Sweep, CurveKind::Online, CurveKind::Learning];
    let curves = kinds
        .map(|kind| made_up::curve(kind, "theft/burglary", "tfidf"))
        .into();
    Matrix {
        curves,
        ..made_up::small()
    }
}

#[test]
fn every_plot_says_when_it_is_of_the_invented_sample() {
    let matrix = with_every_curve();
    for invented in [false, true] {
        let mut plots = files(&Report::new(
            &matrix,
            &Provenance {
                invented,
                ..provenance()
            },
        ));
        plots.retain(|name, _| name.ends_with(".svg"));
        assert_eq!(
            Vec::from_iter(plots.keys()),
            [
                "heat-map.svg",
                "learning-1780s-theft-burglary.svg",
                "online-1780s-theft-burglary.svg",
                "over-time.svg",
                "sweep-1780s-theft-burglary.svg",
                "turkel.svg",
            ]
        );
        for words in plots.values().map(|svg| words(svg)) {
            assert_eq!(words.contains("Invented sample"), invented);
            assert_eq!(words.contains("Old Bailey Proceedings Online"), !invented);
        }
    }
}

#[test]
fn turkels_plot_is_of_the_only_cell_or_the_featured_or_the_commonest_offence() {
    let provenance = provenance();
    let title = |report: Report| words(&files(&report)["turkel.svg"]);
    let featured = made_up::cell("damage/arson", 30, &[(1, 1); 3]);
    let (small, single) = (
        made_up::small(),
        made_up::one_cell(&LEARNERS[..3], &[(1, 1); 3]),
    );
    let featuring =
        |matrix| Report::new(matrix, &provenance).with_featured(Period::TURKEL, &featured, 2000);

    assert!(title(Report::new(&small, &provenance)).starts_with("Burglary, 1790s"));
    assert!(title(featuring(&small)).starts_with("Arson, 24 Nov 1834 to 31 Dec 1839"));
    assert!(title(featuring(&single)).starts_with("Simple larceny, 1780s"));
}

#[test]
fn points_lie_at_their_ratios_and_zeros_on_the_edges() {
    // Miss ratios of 0, 400 and 3.01; false-positive ratios of 3.99, 0 and 0.1.
    let matrix = made_up::one_cell(&["yes", "no", "words"], &[(400, 1600), (0, 0), (99, 10)]);
    let files = files_of(&matrix);
    let document = Document::parse(&files["turkel.svg"]).unwrap();
    // The horizontal axis is written first. Text sits four pixels below the line that it names.
    let marks = |text| {
        document
            .descendants()
            .filter(move |n| n.is_element() && n.text() == Some(text))
    };
    let across = |text| number(marks(text).next().unwrap(), "x");
    let up = |text| number(marks(text).next_back().unwrap(), "y") - 4.0;

    let [yes, no, words] = dots(&document)[..] else {
        panic!("a dot for each learner")
    };
    let expected = across("1") + (across("10") - across("1")) * 3.01_f64.log10();
    for (drawn, marked) in [
        (yes.0, across("0")),
        (no.1, up("0")),
        (words.0, expected),
        (words.1, up("0.1")),
    ] {
        assert!((drawn - marked).abs() < 0.2, "{drawn} is not at {marked}");
    }
}

/// The width of a learner's name at size 1, by Helvetica's published metrics.
fn helvetica_width(name: &str) -> f64 {
    const A_TO_Z: [u16; 26] = [
        556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333,
        500, 278, 556, 500, 722, 500, 500, 500,
    ];
    let width = |letter: u8| {
        if letter == b'-' {
            333
        } else {
            A_TO_Z[usize::from(letter - b'a')]
        }
    };
    name.bytes()
        .map(|letter| f64::from(width(letter)) / 1000.0)
        .sum()
}

#[test]
fn every_learner_is_labelled_and_no_label_covers_another_or_a_point() {
    let mut rng = Rng::with_seed(3);
    for case in 0..300 {
        let mut learners: Vec<_> = LEARNERS
            .into_iter()
            .cycle()
            .take(rng.usize(1..25))
            .collect();
        let files = files_of(&made_up::random(&mut rng, &learners, 1, 1));
        let document = Document::parse(&files["turkel.svg"]).unwrap();
        let group = of_class(&document, "labels")[0];
        let size = number(group, "font-size");
        let mut labelled = Vec::from_iter(group.children().filter_map(|label| label.text()));
        labelled.sort_unstable();
        learners.sort_unstable();
        assert_eq!(labelled, learners);

        let label = |label: Node| {
            let (x, y) = (number(label, "x"), number(label, "y"));
            let width = helvetica_width(label.text().unwrap()) * size;
            let left = match label.attribute("text-anchor") {
                Some("end") => x - width,
                Some("middle") => x - width / 2.0,
                _ => x,
            };
            [left, y - 0.8 * size, left + width, y + 0.25 * size]
        };
        let mut boxes: Vec<_> = group.children().map(label).collect();
        boxes.extend(
            dots(&document)
                .iter()
                .map(|(x, y)| [x - 5.0, y - 5.0, x + 5.0, y + 5.0]),
        );
        for (nth, a) in boxes[..learners.len()].iter().enumerate() {
            assert!(
                a[0] >= 0.0 && a[2] <= number(document.root_element(), "width"),
                "case {case}"
            );
            for b in &boxes[nth + 1..] {
                assert!(
                    a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1],
                    "case {case}"
                );
            }
        }
    }
}

#[test]
fn a_plot_with_no_room_for_all_its_labels_says_so() {
    let matrix = made_up::one_cell(&["tfidf-bigrams"; 150], &[(10, 10); 150]);
    assert!(words(&files_of(&matrix)["turkel.svg"]).contains("There is no room to label"));
}

#[test]
fn the_heat_map_has_readable_names_and_tells_small_cells_from_bad_ones() {
    let mut matrix = made_up::small();
    matrix.periods[1].cells.extend(
        [
            "theft/other",
            "deception/bankrupcy",
            "sea/scuttlingAShip",
            "Odd_key",
        ]
        .map(|offence| made_up::cell(offence, 10, &[(0, 0); 3])),
    );
    let svg = &files_of(&matrix)["heat-map.svg"];
    let names = "Deception Bankruptcy Killing Murder Petty treason Odd_key Sea Scuttling a ship \
        Theft Burglary Other theft";
    assert!(
        words(svg).starts_with("F1 of nbsvm") && words(svg).contains(names),
        "{}",
        words(svg)
    );

    let document = Document::parse(svg).unwrap();
    let scores = of_class(&document, "scores")
        .into_iter()
        .flat_map(|group| group.children());
    let scores: Vec<_> = scores.filter_map(|score| score.text()).collect();
    assert_eq!(scores, ["0", "0", "0", "0", "81", "99", "92", "100"]);
    let small = of_class(&document, "too-small").pop().unwrap();
    assert_eq!(small.attribute("d").unwrap().matches('M').count(), 2);
}

#[test]
#[ignore = "needs the real corpus's offence counts, in OLDBAILEY_TEST_SHARED"]
fn every_real_offence_has_a_readable_name_of_its_own_that_fits() {
    let shared = env::var_os("OLDBAILEY_TEST_SHARED").expect("OLDBAILEY_TEST_SHARED is not set");
    let counts =
        fs::read_to_string(Path::new(&shared).join("expected/offence-counts.csv")).unwrap();
    let keys = counts
        .lines()
        .skip(1)
        .filter_map(|line| line.split(',').nth(1));
    let keys: BTreeSet<_> = keys.filter(|&key| key != "all").collect();
    let cells = keys
        .iter()
        .map(|key| made_up::cell(key, 10, &[(1, 1)]))
        .collect();

    let files = files_of(&made_up::matrix(&["words"], vec![cells]));
    let document = Document::parse(&files["heat-map.svg"]).unwrap();
    let names = of_class(&document, "offences")[0]
        .children()
        .filter_map(|name| name.text());
    let names: BTreeSet<_> = names.collect();
    assert_eq!(names.len(), 64 + 9);
    for name in names {
        assert!(
            name.chars().all(|c| c.is_ascii_alphabetic() || c == ' '),
            "{name}"
        );
    }
}

#[test]
fn under_transfer_the_offence_over_time_is_the_transfer_plot() {
    let files = files_of(&Matrix {
        protocol: Protocol::Transfer,
        ..made_up::small()
    });
    assert!(words(&files["transfer.svg"]).contains("trained on the 1770s and 1780s"));
    assert!(!files.contains_key("over-time.svg"));
}

#[test]
fn curves_become_files_for_a_dozen_cells_with_distinct_safe_names() {
    let curve = |nth| {
        made_up::curve(
            CurveKind::Online,
            &format!("../{}", ":".repeat(nth)),
            "words",
        )
    };
    let matrix = Matrix {
        curves: (0..20).map(curve).collect(),
        ..made_up::small()
    };
    let names: Vec<_> = files_of(&matrix)
        .into_keys()
        .filter(|name| name.starts_with("online"))
        .collect();
    assert_eq!(names.len(), 12);
    assert!(
        names.iter().all(|name| !name.contains(['/', ':'])),
        "{names:?}"
    );
}

#[test]
fn hostile_names_are_text_in_every_plot() {
    let (matrix, provenance) = made_up::hostile();
    let files = files(&Report::new(&matrix, &provenance));
    let plots = files.iter().filter(|file| file.0.ends_with(".svg"));
    assert_eq!(
        plots
            .filter(|(_, svg)| words(svg).contains("=</script><script>"))
            .count(),
        4
    );
    assert!(!files["report.html"].contains("<script>alert"));
}

#[test]
fn a_matrix_with_no_cells_has_tables_and_a_page_but_no_plots() {
    let files = files_of(&made_up::matrix(&LEARNERS, vec![vec![]]));
    let names = [
        "false-positives.csv",
        "matrix.csv",
        "report.html",
        "top-label.csv",
    ];
    assert_eq!(Vec::from_iter(files.keys()), names);
    assert!(files["report.html"].contains("No cell had enough trials"));
}
