//! A logarithm that vectorises, and gives the same bits on every processor.

use std::f64::consts::{LN_2, SQRT_2};

/// ln(above / below) for positive, normal numbers, to about 14 digits.
///
/// The standard library's is a call that blocks vectorisation, and differs between systems.
/// Swapping the arguments negates this one exactly, so that ties stay ties.
#[inline(always)]
pub(crate) fn ln_ratio(above: f64, below: f64) -> f64 {
    let ((a, a_exponent), (b, b_exponent)) = (decompose(above), decompose(below));
    // Brings a / b within √2 of 1, where the series converges quickly.
    let (a_high, b_high) = (a > b * SQRT_2, b > a * SQRT_2);
    let (a, a_exponent) = if a_high {
        (a * 0.5, a_exponent + 1.0)
    } else {
        (a, a_exponent)
    };
    let (b, b_exponent) = if b_high {
        (b * 0.5, b_exponent + 1.0)
    } else {
        (b, b_exponent)
    };

    // ln(a / b) = 2 (s + s³/3 + s⁵/5 + ...), summed in pairs to shorten the chain of operations.
    let s = (a - b) / (a + b);
    let s2 = s * s;
    let s4 = s2 * s2;
    let pair = |n: f64| 2.0 / n + 2.0 / (n + 2.0) * s2;
    let series = (pair(1.0) + pair(5.0) * s4) + (pair(9.0) + pair(13.0) * s4) * (s4 * s4);
    (a_exponent - b_exponent) * LN_2 + s * series
}

/// The significand, from 1 to 2, and the exponent plus a constant.
#[inline(always)]
fn decompose(number: f64) -> (f64, f64) {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const FRACTION: u64 = (1 << FRACTION_BITS) - 1;
    // A whole number put in the low bits of 2⁵² is added to it, which spares a conversion.
    const INTEGERS: u64 = ((1_u64 << FRACTION_BITS) as f64).to_bits();
    let bits = number.to_bits();
    (
        f64::from_bits(bits & FRACTION | 1.0_f64.to_bits()),
        f64::from_bits(bits >> FRACTION_BITS | INTEGERS),
    )
}

/// A number that can hold the logarithm of a ratio.
pub(crate) trait LogRatio {
    fn ln_ratio(above: f64, below: f64) -> Self;
}

impl LogRatio for f64 {
    #[inline(always)]
    fn ln_ratio(above: f64, below: f64) -> Self {
        ln_ratio(above, below)
    }
}

/// The same series to about seven digits, in a third of the time.
impl LogRatio for f32 {
    #[inline(always)]
    fn ln_ratio(above: f64, below: f64) -> Self {
        const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
        let ratio = ((above / below) as f32).to_bits() as i32;
        // The power of two that leaves a number within √2 of 1.
        let exponent = (ratio - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> FRACTION_BITS;
        let rest = f32::from_bits((ratio - (exponent << FRACTION_BITS)) as u32);
        let s = (rest - 1.0) / (rest + 1.0);
        let s2 = s * s;
        let series = (2.0 + 2.0 / 3.0 * s2) + (2.0 / 5.0 + 2.0 / 7.0 * s2) * (s2 * s2);
        exponent as f32 * std::f32::consts::LN_2 + s * series
    }
}
