//! Two readers' labels.

use crate::support::Home;

const AGREEMENT: &str =
    "agree on 2 of the 4 that both have judged (50.0%). Cohen's kappa is 0.000.";

fn home() -> Home {
    let home = Home::new();
    home.add(
        "t.csv",
        "id,text\na,gin and rum\nb,coal\nc,beer\nd,wool\ne,ale\n",
    );
    home.add(
        "first.csv",
        "id,relevant,quote\na,yes,rum\nb,no,\nc,yes,\nd,no,\n",
    );
    home.add(
        "second.csv",
        "id,relevant,note\na,no,only sold\nb,yes,\nc,yes,\nd,no,\ne,yes,\n",
    );
    home
}

#[test]
fn compare_lists_every_disagreement() {
    let run = home().run_line("compare t.csv --labels first.csv --with second.csv --format csv");
    let table = run.says(0, AGREEMENT).stdout;
    assert_eq!(
        Vec::from_iter(table.lines().skip(1)),
        [
            "a,yes,no,rum,,only sold,,,gin and rum",
            "b,no,yes,,,,,,coal"
        ]
    );
}

#[test]
fn labels_that_disagree_are_all_named_and_nothing_changes() {
    let home = home();
    home.run_line("rank t.csv --labels first.csv --labels second.csv")
        .says(
            1,
            "`a` is relevant in first.csv, line 2 but not relevant in second.csv, line 2",
        )
        .says(1, "`b` is relevant in second.csv")
        .says(1, AGREEMENT);

    home.begin_project(
        "p.review",
        "t.csv",
        &[("a", true), ("b", false), ("c", true), ("d", false)],
    );
    let export = || home.run_line("review --project p.review --export -").ok();
    let before = export();
    home.run_line("review t.csv --project p.review --port 0 --labels second.csv")
        .says(1, "\"a\" is relevant in the project")
        .says(1, "\"b\" is not relevant in the project")
        .says(1, AGREEMENT);
    assert_eq!(export(), before);
}
