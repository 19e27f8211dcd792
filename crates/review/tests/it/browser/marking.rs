//! Marking passages by keyboard, mouse and touch.

use std::thread;
use std::time::Duration;

use oldbailey_browser::{Browser, key};
use serde_json::json;

use super::{GLANCE, Sitting, click, decisions, is_shown, open, press, settle, write};
use crate::study::{Reader, Study, material};
use crate::trials::{AFTER_THE_DOG, BEFORE_THE_DOG, THE_DOG, find_burglaries, serve_trials};

/// A project with one marked trial, whose suggestions are on a screen of this size.
fn begin(width: u32, height: u32) -> Sitting {
    let (study, browser) = (Study::new(), Browser::start());
    let server = serve_trials(&study, "none");
    server.quote("t0", THE_DOG);
    browser.set_viewport(width, height);
    open(&browser, &server);
    Sitting {
        browser,
        server,
        study,
    }
}

fn outlined(browser: &Browser) -> String {
    let parts = "[...document.querySelectorAll('#text .outlined')].map(it => it.textContent)";
    let words = browser.eval(&format!("{parts}.join(' ')"));
    words.as_str().unwrap().to_owned()
}

fn quote(server: &Reader, id: &str) -> String {
    server.exported()[id]["quote"].clone()
}

fn without_stop(sentence: &str) -> &str {
    sentence.trim_end_matches('.')
}

/// Moves the outline along until it is just this sentence.
fn outline_sentence(browser: &Browser, sentence: &str) {
    for _ in 0..8 {
        write(browser, key::RIGHT);
        if outlined(browser) == sentence {
            return;
        }
    }
    panic!("the outline never came to {sentence:?}");
}

fn tap(browser: &Browser, selector: &str) {
    thread::sleep(GLANCE);
    browser.tap(selector);
    thread::sleep(GLANCE);
    settle(browser);
}

#[test]
#[ignore = "needs Chromium"]
fn the_offered_passage_is_in_view_with_its_charge_and_one_key_marks_it() {
    for (width, height) in [(1280, 900), (360, 700)] {
        let Sitting {
            browser, server, ..
        } = &begin(width, height);
        let is_in_view = "(([head, controls, ...parts]) => head.top >= 0 && scrollY > 0 &&
                parts.every(part => part.top >= head.bottom && part.bottom <= controls.top))(
            ['#head', '#controls', '#text .outlined']
                .flatMap(it => [...document.querySelectorAll(it)])
                .map(it => it.getBoundingClientRect()))";
        assert_eq!(browser.eval(is_in_view), true, "at {width}");
        assert_eq!(
            browser.eval("document.documentElement.scrollWidth <= innerWidth"),
            true
        );
        assert!(browser.text("#tried").starts_with("ANN REED, tried for"));

        let (id, offered) = (browser.text("#id"), outlined(browser));
        assert!(offered.contains("dog barked"), "{offered}");
        press(browser, "m");
        assert_eq!(quote(server, &id), offered);
        assert_eq!(
            browser.text("#undo-target"),
            format!("“relevant” and mark on {id}")
        );
        press(browser, "u");
        assert_eq!(decisions(server), ["t0 yes"]);
        press(browser, "y");
        assert_eq!(quote(server, &id), "");
        assert_eq!(browser.console_errors(), [""; 0]);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_chooses_other_words_and_adds_and_removes_marks() {
    let Sitting {
        browser, server, ..
    } = &begin(1280, 900);
    let id = browser.text("#id");
    outline_sentence(browser, THE_DOG);
    write(browser, key::LEFT);
    assert_eq!(outlined(browser), BEFORE_THE_DOG);
    press(browser, "+");
    outline_sentence(browser, "I lit a candle;");
    browser.press_with_shift(key::RIGHT);
    assert_eq!(outlined(browser), AFTER_THE_DOG);
    browser.press_with_shift(key::LEFT);
    press(browser, "+");
    let first = without_stop(BEFORE_THE_DOG);
    let both = format!("{first}\n{THE_DOG} {}", without_stop(AFTER_THE_DOG));
    assert_eq!([browser.text("#id"), quote(server, &id)], [&*id, &both]);

    press(browser, "-");
    assert_eq!(quote(server, &id), first);
    press(browser, "u");
    assert_eq!(quote(server, &id), both);
    press(browser, "u");
    assert_eq!(quote(server, &id), first);
    assert_eq!(
        browser.text("#undo-target"),
        "this “relevant” and 1 mark, leaving it unread"
    );
    press(browser, "yd");
    assert_eq!(browser.text("#items .quotation"), first);
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_mouse_selects_words_across_paragraphs_and_they_stay_text() {
    let (study, browser, mut material) = (Study::new(), Browser::start(), material());
    material.documents[1].text = "𝔄𝔅 zebra 😀 café <img src=x> one\n\ntwo Zoë three".into();
    let server = study.serve_on(material);
    open(&browser, &server);
    press(&browser, &format!("zebra{0}{0}", key::ENTER));

    browser.drag_over("#text", "afé", "Zo");
    browser.wait_until("document.getElementById('passage').innerText.includes('selection')");
    click(&browser, "#stay");
    assert_eq!(quote(&server, "d1"), "café <img src=x> one two Zoë");
    assert_eq!(
        browser.text("#marks .quotation"),
        "café <img src=x> one two Zoë"
    );
    click(&browser, "#marks .remove");
    assert!(!is_shown(&browser, "marks"));

    // A note may come between choosing the words and marking them.
    browser.drag_over("#text", "three", "three");
    press(&browser, "t");
    thread::sleep(GLANCE);
    write(&browser, &format!("odd{}", key::ESCAPE));
    press(&browser, "md");
    assert_eq!(browser.text("#items .quotation"), "three");
    assert_eq!(
        browser.eval("document.querySelectorAll('img:not(figure > *)').length"),
        0
    );
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_finger_taps_a_sentence_or_keeps_a_selection() {
    let Sitting {
        browser, server, ..
    } = &begin(360, 700);
    browser.devtools(
        "Emulation.setTouchEmulationEnabled",
        json!({"enabled": true}),
    );
    let id = browser.text("#id");
    browser.tap_words("#text", "andle");
    browser.wait_until("document.querySelector('#text .outlined').innerText === 'I lit a candle;'");
    tap(browser, "#widen");
    tap(browser, "#stay");
    assert_eq!(quote(server, &id), without_stop(AFTER_THE_DOG));
    tap(browser, "#marks .remove");

    // Some phones clear the selection as soon as a finger comes down elsewhere.
    browser.eval("addEventListener('touchstart', () => getSelection().removeAllRanges())");
    browser.eval("getSelection().selectAllChildren(document.querySelector('#text p'))");
    tap(browser, "#passage");
    assert_eq!(
        quote(server, &id),
        "ANN REED was indicted for taking a kettle, the goods of Job Lamb"
    );
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn haste_and_stray_typing_leave_no_marks() {
    let Sitting {
        browser, server, ..
    } = &begin(1280, 900);
    let quick = Duration::from_millis(120);
    let actions: [&dyn Fn(); 3] = [
        &|| browser.type_at("mm", quick),
        &|| browser.hold('m', 20),
        &|| browser.double_click("#passage", quick),
    ];
    for (done, action) in actions.iter().enumerate() {
        thread::sleep(3 * GLANCE);
        action();
        settle(browser);
        assert_eq!(decisions(server).len(), 2 + done);
    }

    let before = decisions(server);
    for typed in ["my wife", "man", "+ see"] {
        open(browser, server);
        let id = browser.text("#id");
        thread::sleep(GLANCE);
        browser.type_at(typed, quick);
        settle(browser);
        write(browser, key::ESCAPE);
        let shown = server.show(&id);
        assert_eq!(
            [&shown["note"], &shown["marks"]],
            [&json!(typed), &json!([])]
        );
        assert_eq!(decisions(server), before);
        server.write_note(&id, "");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_line_of_a_concordance_is_marked_and_taken_back_where_it_stands() {
    let Sitting {
        browser, server, ..
    } = &begin(1280, 900);
    press(browser, "/");
    write(browser, &format!("dog{}", key::ENTER));
    let button = "#items li:nth-child(15) .mark-line";
    browser.eval(&format!(
        "document.querySelector('{button}').scrollIntoView({{block: 'center'}})"
    ));
    let place = browser.eval("scrollY");
    click(browser, button);
    assert_eq!(browser.text(button), "Take back");
    assert_eq!(browser.text("#items li:nth-child(15) .badge"), "Relevant");
    assert_eq!(browser.eval("scrollY"), place);
    let exported = server.exported();
    assert!(exported.len() == 2 && exported.values().all(|row| row["quote"].contains("dog")));

    press(browser, key::ENTER);
    assert_eq!(decisions(server), ["t0 yes"]);
    assert_eq!(browser.text(button), "Mark");
    click(browser, "#items li:nth-child(15) .snippet");
    assert!(outlined(browser).contains(THE_DOG));
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_panel_leads_out_of_a_rut_except_in_an_audit() {
    let Sitting {
        browser, server, ..
    } = &begin(1280, 900);
    find_burglaries(server);
    open(browser, server);
    browser.wait_until("document.getElementById('rut').checkVisibility()");
    assert_eq!(
        browser.text("#rut-text"),
        "9 of your 9 finds are trials for burglary."
    );
    assert!(browser.text("#trust").starts_with("The ranking goes"));
    click(browser, "#outside");
    assert!(
        browser
            .text("#list-title")
            .ends_with("-offence:theft/burglary”")
    );
    assert!(browser.text("#items").contains("t50") && !browser.text("#items").contains("t45"));

    let word = browser.eval("document.querySelector('#untried button').firstChild.data");
    click(browser, "#untried button");
    assert_eq!(browser.eval("document.getElementById('query').value"), word);
    let pair = browser.eval(
        "(pair => (pair.click(), pair.innerText))(
            [...document.querySelectorAll('#words-for button')].find(it => it.innerText.includes(' ')))",
    );
    settle(browser);
    assert!(
        browser
            .text("#list-title")
            .ends_with(&format!("with {pair}"))
    );

    server.ask("audit", json!({"size": 3, "number": 1}));
    open(browser, server);
    browser.wait_until("document.getElementById('unfinished').innerText");
    click(browser, "#unfinished");
    browser.wait_until("document.getElementById('left').innerText");
    assert!(!is_shown(browser, "learned") && outlined(browser).is_empty());
    let id = browser.text("#id");
    press(browser, "m");
    assert!(browser.text("#saved").starts_with("Nothing is outlined"));
    write(browser, key::RIGHT);
    press(browser, "m");
    assert!(quote(server, &id).starts_with("ANN REED"));
    assert_eq!(browser.console_errors(), [""; 0]);
}
