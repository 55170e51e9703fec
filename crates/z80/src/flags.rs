//! The bits of F.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity or overflow.
pub const PARITY: u8 = 0x04;
pub const BIT_3: u8 = 0x08;
pub const HALF: u8 = 0x10;
pub const BIT_5: u8 = 0x20;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;

/// The undocumented pair, which copies the same bits of some result.
pub const BITS_53: u8 = BIT_5 | BIT_3;
/// What the accumulator's rotates and the 16-bit ADD leave alone.
pub const SIGN_ZERO_PARITY: u8 = SIGN | ZERO | PARITY;

#[inline(always)]
pub const fn flag_if(condition: bool, flag: u8) -> u8 {
    if condition { flag } else { 0 }
}

/// Flags worked out in advance, for each result and for each pattern of carries.
struct Tables {
    plain: [u8; 256],
    logic: [u8; 256],
    increment: [u8; 256],
    decrement: [u8; 256],
    carries: [u8; 512],
}

const TABLES: &Tables = &{
    let mut tables = Tables {
        plain: [0; 256],
        logic: [0; 256],
        increment: [0; 256],
        decrement: [0; 256],
        carries: [0; 512],
    };
    let mut index = 0;
    while index < 256 {
        let result = index as u8;
        let plain = result & (SIGN | BITS_53) | flag_if(result == 0, ZERO);
        let digit = result & 0x0F;
        tables.plain[index] = plain;
        tables.logic[index] = plain | flag_if(result.count_ones().is_multiple_of(2), PARITY);
        tables.increment[index] =
            plain | flag_if(digit == 0, HALF) | flag_if(result == 0x80, PARITY);
        tables.decrement[index] =
            plain | flag_if(digit == 0x0F, HALF) | flag_if(result == 0x7F, PARITY) | SUBTRACT;
        let (half, into_sign) = (result & HALF, result & SIGN != 0);
        tables.carries[index] = half | flag_if(into_sign, PARITY);
        tables.carries[index + 256] = half | flag_if(!into_sign, PARITY) | CARRY;
        index += 1;
    }
    tables
};

/// Sign, zero and bits 5 and 3.
#[inline(always)]
pub fn of_result(result: u8) -> u8 {
    TABLES.plain[usize::from(result)]
}

/// Those of [`of_result`], and parity.
#[inline(always)]
pub fn of_logic(result: u8) -> u8 {
    TABLES.logic[usize::from(result)]
}

#[inline(always)]
pub fn of_increment(result: u8) -> u8 {
    TABLES.increment[usize::from(result)]
}

#[inline(always)]
pub fn of_decrement(result: u8) -> u8 {
    TABLES.decrement[usize::from(result)]
}

/// Half carry, overflow and carry. Bit n of `carries` is the carry or borrow into bit n.
#[inline(always)]
pub fn of_carries(carries: u32) -> u8 {
    TABLES.carries[carries as usize % 512]
}
