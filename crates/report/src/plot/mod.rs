//! The plots. Each is laid out here once, as SVG that stands alone or sits in the page.
//!
//! They use presentation attributes and no style sheet, so a plot saved from the page needs nothing
//! from it, and the page's security policy can forbid inline styles.

mod bars;
mod chart;
mod curves;
mod figure;
mod geometry;
mod heat_map;
mod labels;
mod over_time;
mod palette;
mod panels;
mod scale;
mod shading;
mod text;
mod timeline;
mod turkel;

pub(crate) use bars::bars;
pub(crate) use chart::{Chart, Measured, Quantity, Series};
pub(crate) use curves::curves;
pub(crate) use figure::Figure;
pub(crate) use geometry::Px;
pub(crate) use heat_map::HeatMap;
pub(crate) use over_time::OverTime;
pub(crate) use timeline::timeline;
pub(crate) use turkel::turkel;
