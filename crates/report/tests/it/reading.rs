//! What a report's files say, without their markup.

use roxmltree::{Document, Node};

/// Everything that a plot says. The file must be well-formed XML.
pub(crate) fn words(svg: &str) -> String {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(Node::is_text);
    Vec::from_iter(texts.filter_map(|node| node.text())).join(" ")
}

/// What the page says before anything is chosen.
pub(crate) fn page_words(html: &str) -> String {
    let (_, body) = html.split_once("<body>").unwrap();
    let (shown, _) = body.split_once("</footer>").unwrap();
    let mut words = String::new();
    for piece in shown.split('<') {
        words += piece.split_once('>').map_or(piece, |(_tag, text)| text);
    }
    words
}
