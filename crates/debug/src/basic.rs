//! What BASIC is doing, read from its documented variables.

use ayocpc_basic::{PROGRAM_START, real_to_text, to_unicode};
use ayocpc_cpc::Machine;

use ayocpc_driver::firmware::variable;

/// How many elements of an array are shown.
const SHOWN: usize = 16;
const FUNCTION: u8 = 0x40;
const INTEGER: u8 = 1;
const STRING: u8 = 2;
const REAL: u8 = 4;

/// Where BASIC keeps the address of the current line's number.
pub fn line_pointer(machine: &Machine) -> u16 {
    variable(machine, 0xAE36, 0xAE1D)
}

/// The starts of the variables, the arrays and the free space, unless BASIC's memory is lost.
fn areas(machine: &Machine) -> Option<[u16; 3]> {
    let first = variable(machine, 0xAE85, 0xAE68);
    let areas = [0, 2, 4].map(|offset| machine.peek_word(first + offset));
    (areas[0] > PROGRAM_START && areas.is_sorted() && areas[2] < first).then_some(areas)
}

/// The line that is running.
pub fn line(machine: &Machine) -> Option<u16> {
    let address = machine.peek_word(line_pointer(machine));
    let program = PROGRAM_START..areas(machine)?[0];
    program
        .contains(&address)
        .then(|| machine.peek_word(address))
}

struct Reader<'a> {
    machine: &'a Machine,
    bytes: &'a [u8],
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    /// An entry's link, name and type.
    fn head(&mut self) -> Option<(String, u8)> {
        self.word()?;
        let length = self.bytes.iter().position(|byte| byte & 0x80 != 0)? + 1;
        // Clearing bit 5 makes capitals of the letters, and also alters the digits and the dot.
        let letter = |byte: &u8| to_unicode(byte & 0x7F | 0x20);
        let name: String = self.bytes.split_off(..length)?.iter().map(letter).collect();
        let [kind] = self.take()?;
        let suffix = match kind & !FUNCTION {
            INTEGER => "%",
            STRING => "$",
            _ => "",
        };
        Some((name + suffix, kind))
    }

    fn value(&mut self, kind: u8) -> Option<String> {
        match kind {
            INTEGER => Some(self.word()?.cast_signed().to_string()),
            REAL => Some(real_to_text(self.take()?)),
            STRING => {
                let ([length], start) = (self.take()?, self.word()?);
                let codes = (0..length.into()).map(|i| self.machine.peek(start.wrapping_add(i)));
                Some(format!("\"{}\"", codes.map(to_unicode).collect::<String>()))
            }
            _ => None,
        }
    }

    fn variable(&mut self) -> Option<String> {
        match self.head()? {
            (name, kind) if kind & FUNCTION != 0 => self.word().map(|_| format!("FN{name}")),
            (name, kind) => Some(format!("{name} = {}", self.value(kind)?)),
        }
    }

    fn array(&mut self) -> Option<String> {
        let (name, kind) = self.head()?;
        let size = self.word()?;
        let bytes = self.bytes.split_off(..size.into())?;
        let mut body = Reader { bytes, ..*self };
        let [dimensions] = body.take()?;
        let bounds = (0..dimensions).map(|_| Some(body.word()?.saturating_sub(1).to_string()));
        let mut bounds: Vec<String> = bounds.collect::<Option<_>>()?;
        bounds.reverse();
        let values: Vec<String> = std::iter::from_fn(|| body.value(kind))
            .take(SHOWN)
            .collect();
        let more = if body.bytes.is_empty() { "" } else { ", ..." };
        let (bounds, values) = (bounds.join(","), values.join(", "));
        Some(format!("{name}({bounds}) = {values}{more}"))
    }
}

/// A line of text for each variable and array.
pub fn variables(machine: &Machine) -> Vec<String> {
    let [variables, arrays, end] = areas(machine).unwrap_or_default().map(usize::from);
    let reader = |range| Reader {
        machine,
        bytes: &machine.ram()[range],
    };
    let (mut variables, mut arrays) = (reader(variables..arrays), reader(arrays..end));
    let variables = std::iter::from_fn(|| variables.variable());
    variables
        .chain(std::iter::from_fn(|| arrays.array()))
        .collect()
}
