//! Numbers as people read them.

/// Stands where a measure is undefined.
pub(crate) const UNDEFINED: &str = "–";

/// `13130` as `13,130`.
pub(crate) fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 trial` or `13,130 trials`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number))
}

pub(crate) fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// A percentage to one decimal place, or to more where that would pass for nothing or everything.
pub(crate) fn percent(share: Option<f64>) -> String {
    let Some(share) = share else {
        return UNDEFINED.into();
    };
    let from_end = share.min(1.0 - share);
    let is_enough =
        |&places: &usize| from_end <= 0.0 || from_end * 10_f64.powi(2 + places as i32) >= 1.0;
    let places = (1..6).find(is_enough).unwrap_or(6);
    format!("{:.places$}%", share * 100.0)
}

/// One of Turkel's ratios, which run from thousandths to thousands.
pub(crate) fn ratio(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        ..0.1 => format!("{value:.3}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => grouped(value.round() as usize),
    }
}
