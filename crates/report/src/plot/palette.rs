//! Colours that stay apart for colour-blind readers, and in greyscale print.

pub(super) const INK: &str = "#22272e";
pub(super) const MUTED: &str = "#5c636b";
pub(super) const GRID: &str = "#e4e4e0";
pub(super) const WASH: &str = "#f1f0eb";
pub(super) const GREY: &str = "#9a9fa5";
pub(super) const BLUE: &str = "#1c5a8c";
pub(super) const WARNING: &str = "#a8420a";

/// From worst to best: steadily darker, from sand through green to blue.
pub(super) const RAMP: [&str; 10] = [
    "#fdf3cf", "#eeebb8", "#d3e2b0", "#b0d5b0", "#88c5b4", "#5fb0b8", "#459ab8", "#2c74a3",
    "#23568b", "#1b386b",
];

/// The first step of [`RAMP`] that needs white text.
pub(super) const FIRST_DARK: usize = 7;

pub(super) struct LineStyle {
    pub(super) colour: &'static str,
    pub(super) dashes: Option<&'static str>,
}

/// The style of a plot's `nth` line. The colours follow Okabe and Ito.
pub(super) fn line_style(nth: usize) -> LineStyle {
    const COLOURS: [&str; 7] = [
        BLUE, "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", INK,
    ];
    const DASHES: [Option<&str>; 3] = [None, Some("6 3"), Some("2 3")];
    LineStyle {
        colour: COLOURS[nth % COLOURS.len()],
        dashes: DASHES[nth % DASHES.len()],
    }
}
