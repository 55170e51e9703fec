//! Five-byte reals: four bytes of mantissa, low first, with the sign in place of the leading 1,
//! then an exponent biased by 128, or 0 for zero.
//!
//! BASIC scales by powers of ten in its own arithmetic, rounding at each step. So must we, or the
//! last bit of a number like 1.7E38 would differ.

const BIAS: i32 = 128;
const SIGN: u32 = 1 << 31;
const READ_DIGITS: usize = 12;
const PRINTED_DIGITS: usize = 9;
/// What BASIC stores for 0.0. With an exponent of 0 the mantissa means nothing.
const TYPED_ZERO: [u8; 5] = [0, 0, 0, 0x28, 0];
/// The largest power of ten that a real holds exactly.
const EXACT_POWER: u32 = 13;

/// `mantissa` / 2^32 * 2^`exponent`, with the mantissa's top bit set.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Magnitude {
    exponent: i32,
    mantissa: u32,
}

impl Magnitude {
    /// The nearest to `value` * 2^`exponent`, which is not zero. A half rounds up.
    fn nearest(value: u128, exponent: i32) -> Self {
        let spare_bits = value.leading_zeros();
        let rounded = ((value << spare_bits >> 95) + 1) >> 1;
        let carry = (rounded >> 32) as i32;
        Self {
            exponent: exponent + 128 - spare_bits as i32 + carry,
            mantissa: (rounded >> carry) as u32,
        }
    }

    /// The value after each step of a multiplication by ten to the `power`.
    fn scalings(self, power: i32) -> impl Iterator<Item = Self> {
        let steps = (1..=power.unsigned_abs())
            .rev()
            .step_by(EXACT_POWER as usize);
        steps.scan(self, move |value, remaining| {
            let factor = 10u128.pow(remaining.min(EXACT_POWER));
            let mantissa = u128::from(value.mantissa);
            *value = if power > 0 {
                Self::nearest(mantissa * factor, value.exponent - 32)
            } else {
                Self::nearest((mantissa << 96) / factor, value.exponent - 128)
            };
            Some(*value)
        })
    }

    fn scaled(self, power: i32) -> Self {
        self.scalings(power).last().unwrap_or(self)
    }

    /// Nine digits, and the power of ten that the first is worth.
    fn to_decimal(self) -> (u64, i32) {
        const NEARLY_NINE_DIGITS: Magnitude = Magnitude {
            exponent: 27,
            mantissa: 0xBEBC_1FFD,
        };
        const NEARLY_TEN_DIGITS: Magnitude = Magnitude {
            exponent: 30,
            mantissa: 0xEE6B_27FE,
        };
        // 77/256 is close to the logarithm of 2.
        let mut power = PRINTED_DIGITS as i32 - ((self.exponent * 77) >> 8);
        let mut value = self.scaled(power);
        while value <= NEARLY_NINE_DIGITS {
            (value, power) = (value.scaled(1), power + 1);
        }
        while value >= NEARLY_TEN_DIGITS {
            (value, power) = (value.scaled(-1), power - 1);
        }
        let halves = u64::from(value.mantissa) >> (31 - value.exponent);
        (halves.div_ceil(2), PRINTED_DIGITS as i32 - 1 - power)
    }
}

/// The real for `digits` times ten to the `power`, or `None` if it overflows.
pub fn from_decimal(digits: &str, power: i32) -> Option<[u8; 5]> {
    let digits = digits.trim_start_matches('0');
    let (kept, dropped) = digits.split_at(digits.len().min(READ_DIGITS));
    let Ok(whole) = kept.parse() else {
        return Some(TYPED_ZERO);
    };
    let stored = |value: Magnitude, exponent| {
        let [a, b, c, d] = (value.mantissa & !SIGN).to_le_bytes();
        [a, b, c, d, exponent]
    };
    let mut value = Magnitude::nearest(whole, 0);
    for next in value.scalings(power + dropped.len() as i32) {
        if next.exponent + BIAS <= 0 {
            // An underflow clears only the exponent.
            return Some(stored(value, 0));
        }
        value = next;
    }
    Some(stored(value, u8::try_from(value.exponent + BIAS).ok()?))
}

/// A real as LIST shows it.
pub fn to_text([a, b, c, d, exponent]: [u8; 5]) -> String {
    if exponent == 0 {
        return "0".into();
    }
    let mantissa = u32::from_le_bytes([a, b, c, d]);
    let magnitude = Magnitude {
        exponent: i32::from(exponent) - BIAS,
        mantissa: mantissa | SIGN,
    };
    let (digits, power) = magnitude.to_decimal();
    let sign = if mantissa & SIGN == 0 { "" } else { "-" };
    sign.to_owned() + &lay_out(digits.to_string().trim_end_matches('0'), power)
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
