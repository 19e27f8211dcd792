//! The pages' tests assert that there are no errors and no requests, so these must be noticed.

use oldbailey_browser::{Browser, key};

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn it_notices_keys_downloads_errors_and_requests() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let html = "<input><a download=a.txt href=data:,saved>Save</a><img src=absent.png>";
    std::fs::write(&page, html).unwrap();

    let browser = Browser::start();
    browser.open(&format!("file://{}", page.display()));
    browser.type_into("input", "ac");
    browser.press(&format!("{}b", key::LEFT));
    browser.wait_until("document.querySelector('input').value == 'abc'");
    assert_eq!(browser.text("a"), "Save");
    browser.click("a");
    assert_eq!(browser.downloaded("a.txt"), b"saved");

    let (errors, requests) = (browser.console_errors(), browser.requests());
    assert!(
        matches!(&errors[..], [error] if error.contains("absent.png")),
        "{errors:?}"
    );
    assert!(
        matches!(&requests[..], [_, image] if image.ends_with("absent.png")),
        "{requests:?}"
    );
}
