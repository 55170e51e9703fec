//! Five-byte reals: four bytes of mantissa, low first, with the sign in place of the leading 1,
//! then an exponent biased by 128, or 0 for zero.

const BIAS: i32 = 128;
const SIGN: u32 = 1 << 31;
const PRINTED_DIGITS: usize = 9;

/// The real for `digits` times ten to the `exponent`, or `None` if it overflows.
pub fn from_decimal(digits: &str, exponent: i32) -> Option<[u8; 5]> {
    let value: f64 = format!("0{digits}e{exponent}").parse().ok()?;
    let bits = value.to_bits();
    let mut exponent = (bits >> 52) as i32 - 1022 + BIAS;
    let mut mantissa = ((bits & ((1 << 52) - 1) | 1 << 52) + (1 << 20)) >> 21;
    if mantissa >> 32 != 0 {
        mantissa >>= 1;
        exponent += 1;
    }
    if exponent <= 0 {
        return Some([0; 5]);
    }
    let [a, b, c, d] = (mantissa as u32 & !SIGN).to_le_bytes();
    Some([a, b, c, d, u8::try_from(exponent).ok()?])
}

/// A real as LIST shows it.
pub fn to_text([a, b, c, d, exponent]: [u8; 5]) -> String {
    if exponent == 0 {
        return "0".into();
    }
    let mantissa = u32::from_le_bytes([a, b, c, d]);
    let value = f64::from(mantissa | SIGN) * 2f64.powi(i32::from(exponent) - BIAS - 32);
    let scientific = format!("{value:.*e}", PRINTED_DIGITS - 1);
    let (digits, power) = scientific.split_once('e').unwrap_or_default();
    let digits = digits.replace('.', "");
    let sign = if mantissa & SIGN == 0 { "" } else { "-" };
    sign.to_owned() + &lay_out(digits.trim_end_matches('0'), power.parse().unwrap_or(0))
}

/// Places the point in `digits`, whose first is worth ten to the `power`.
fn lay_out(digits: &str, power: i32) -> String {
    let places = power.unsigned_abs() as usize;
    if (0..PRINTED_DIGITS as i32).contains(&power) {
        let padded = format!("{digits:0<width$}", width = places + 1);
        with_point(&padded, places + 1)
    } else if power < 0 && places - 1 + digits.len() <= PRINTED_DIGITS {
        format!("0.{}{digits}", "0".repeat(places - 1))
    } else {
        format!("{}E{power:+03}", with_point(digits, 1))
    }
}

fn with_point(digits: &str, whole_digits: usize) -> String {
    match digits.split_at(whole_digits) {
        (whole, "") => whole.into(),
        (whole, fraction) => format!("{whole}.{fraction}"),
    }
}
