//! Double clicks, held keys, and letters that were meant for a note.

use std::thread;
use std::time::Duration;

use oldbailey_browser::key;

use super::{GLANCE, Sitting, decisions, is_shown, open, press, settle, write};

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_or_a_held_key_is_one_decision() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    let mut expected = 1;
    let mut assert_changes_by = |change: isize, action: &dyn Fn()| {
        thread::sleep(GLANCE);
        action();
        settle(browser);
        expected += change;
        assert_eq!(decisions(server).len() as isize, expected);
    };
    for interval in [80, 160, 250].map(Duration::from_millis) {
        assert_changes_by(1, &|| browser.double_click("#relevant", interval));
        assert_changes_by(1, &|| browser.type_at("nn", interval));
        assert_changes_by(-1, &|| browser.double_click("#undo", interval));
    }
    assert_changes_by(1, &|| browser.hold('y', 20));
    assert_changes_by(-1, &|| browser.hold('u', 20));
    assert!(!is_shown(browser, "notice"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_sentence_typed_without_t_changes_no_decision() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    press(browser, "yn");
    let before = server.exported();
    for (sentence, milliseconds) in [
        ("see husband", 60),
        ("see husband", 150),
        ("See husband", 400),
        ("not sure", 120),
        ("you say so", 250),
        ("unsure", 100),
        ("unsure", 450),
        ("sun", 200),
        ("stays", 450),
        ("drunk", 150),
        ("drunk", 450),
        ("and sunny", 200),
        ("a nun", 200),
        ("husband", 450),
        ("I say no", 200),
        ("1s. 6d.", 200),
        ("no gin", 1000),
    ] {
        open(browser, server);
        let id = browser.text("#id");
        thread::sleep(GLANCE);
        browser.type_at(sentence, Duration::from_millis(milliseconds));
        settle(browser);
        write(browser, key::ESCAPE);

        let mut after = server.exported();
        let case = format!("{sentence:?} at {milliseconds} ms");
        let noted = after.remove(&id).expect(&case);
        assert_eq!([&noted["note"], &noted["chosen"]], [sentence, ""], "{case}");
        assert_eq!(after, before, "{case}");
        assert_eq!(browser.text("#id"), id, "{case}");
        assert!(browser.text("#notice").contains("typing"), "{case}");
        server.write_note(&id, "");
    }
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn typing_takes_back_only_its_own_keys() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    press(browser, "yny");
    let (before, id) = (decisions(server), browser.text("#id"));
    assert_eq!(before.len(), 4);
    thread::sleep(2 * GLANCE);
    browser.type_at("see husband", Duration::from_millis(120));
    settle(browser);
    assert_eq!(decisions(server), before);
    let notice = browser.text("#notice");
    assert!(
        notice.contains(&format!("Taken back: “skipped” on {id}.")),
        "{notice}"
    );

    write(browser, key::ESCAPE);
    press(browser, "y");
    assert_eq!(server.exported()[&id]["relevant"], "yes");
    assert!(!is_shown(browser, "notice"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_quick_readers_keys_all_count() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    press(browser, "ynnsy nhyun");
    assert_eq!(server.progress()["curve"], "1100100");
    assert_eq!(server.progress()["skipped"], 1);
    assert!(!is_shown(browser, "notice"));
}
