//! What BASIC is doing, read from its documented variables.

use ayocpc_basic::{PROGRAM_START, real_to_text, to_unicode};
use ayocpc_cpc::Machine;
use ayocpc_driver::firmware::variable;

use crate::location::Location;
use crate::value::{Shown, Value};

/// A variable's type is one less than the size of its values.
const INTEGER: u8 = 1;
const STRING: u8 = 2;
const REAL: u8 = 4;
const FUNCTION: u8 = 0x40;

/// Where BASIC keeps the address of the byte before the statement that it is running. The address
/// of the current line's number follows, and the top of BASIC's own stack comes before.
pub fn statement_pointer(machine: &Machine) -> u16 {
    variable(machine, 0xAE34, 0xAE1B)
}

/// The starts of the variables, the arrays and the free space, unless BASIC's memory is lost.
fn areas(machine: &Machine) -> Option<[u16; 3]> {
    let first = variable(machine, 0xAE85, 0xAE68);
    let areas = [0, 2, 4].map(|offset| machine.peek_word(first + offset));
    (areas[0] > PROGRAM_START && areas.is_sorted() && areas[2] < first).then_some(areas)
}

/// A line of the program in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramLine {
    pub number: u16,
    /// In bytes, which helps to tell it from another program's line of that number.
    pub length: u16,
}

/// The line whose number lies at the address that is kept at `pointer`.
fn line_from(pointer: u16, machine: &Machine) -> Option<ProgramLine> {
    let address = machine.peek_word(pointer);
    let program = PROGRAM_START..areas(machine)?[0];
    program.contains(&address).then(|| ProgramLine {
        number: machine.peek_word(address),
        length: machine.peek_word(address - 2),
    })
}

/// The line that is running.
pub fn line(machine: &Machine) -> Option<ProgramLine> {
    line_from(statement_pointer(machine) + 2, machine)
}

/// That line, if the statement is its first. BASIC also visits lines when it looks ahead, as at
/// `RUN` or for a `NEXT`, but starts no statement in them.
pub fn line_at_its_start(machine: &Machine) -> Option<ProgramLine> {
    let pointer = statement_pointer(machine);
    let is_first = machine.peek_word(pointer) == machine.peek_word(pointer + 2).wrapping_add(1);
    is_first.then(|| line(machine))?
}

/// The lines that subroutines will return to, the latest first, or `None` if the stack is unclear.
///
/// Each entry on BASIC's stack ends with its line's address and its own size.
pub fn callers(machine: &Machine) -> Option<Vec<ProgramLine>> {
    let bottom = variable(machine, 0xAE8C, 0xAE70);
    let mut top = machine.peek_word(statement_pointer(machine) - 2);
    let mut callers = Vec::new();
    while (bottom + 1..bottom + 0x200).contains(&top) {
        let size = machine.peek(top - 1);
        match size {
            // GOSUB, or an event such as AFTER.
            6 | 8 => callers.extend(line_from(top - 3, machine)),
            // WHILE and FOR.
            7 | 16 | 22 => {}
            _ => return None,
        }
        top -= u16::from(size);
    }
    (top == bottom).then_some(callers)
}

/// A variable, an array or a function that BASIC has made.
struct Variable {
    /// In lower case, and with no sign of its type.
    name: String,
    kind: u8,
    /// How many elements an array has along each dimension.
    sizes: Vec<usize>,
    /// Of its value, or an array's first.
    address: u16,
}

struct Reader<'a> {
    ram: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.at += N;
        self.ram.get(self.at - N..self.at)?.try_into().ok()
    }

    fn word(&mut self) -> Option<usize> {
        self.take().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn variable(&mut self, is_array: bool) -> Option<Variable> {
        let _link = self.word()?;
        let letters = self.ram.get(self.at..)?;
        let letters = &letters[..=letters.iter().position(|byte| byte & 0x80 != 0)?];
        self.at += letters.len();
        let [kind] = self.take()?;
        let (mut sizes, end) = match kind {
            INTEGER | STRING | REAL if is_array => (Vec::new(), self.word()? + self.at),
            INTEGER | STRING | REAL => (Vec::new(), self.at + usize::from(kind) + 1),
            _ if kind & FUNCTION != 0 => (Vec::new(), self.at + 2),
            _ => return None,
        };
        if is_array {
            let [dimensions] = self.take()?;
            sizes = (0..dimensions)
                .map(|_| self.word())
                .collect::<Option<_>>()?;
            sizes.reverse();
            let bytes =
                (sizes.iter()).try_fold(usize::from(kind) + 1, |all, &n| all.checked_mul(n));
            (bytes? <= end.checked_sub(self.at)?).then_some(())?;
        }
        let address = std::mem::replace(&mut self.at, end) as u16;
        // Clearing bit 5 makes capitals of the letters, and also alters the digits and the dot.
        let name = (letters.iter().map(|byte| to_unicode(byte & 0x7F | 0x20))).collect();
        (end <= self.ram.len()).then_some(Variable {
            name,
            kind,
            sizes,
            address,
        })
    }
}

fn all(machine: &Machine) -> impl Iterator<Item = Variable> {
    let [variables, arrays, end] = areas(machine).unwrap_or_default().map(usize::from);
    let area = |at, end, is_array| {
        let ram = &machine.ram()[..end];
        let mut reader = Reader { ram, at };
        std::iter::from_fn(move || reader.variable(is_array))
    };
    area(variables, arrays, false).chain(area(arrays, end, true))
}

impl Variable {
    fn location(&self, index: usize) -> Location {
        let address = self.address + (index * (usize::from(self.kind) + 1)) as u16;
        Location::anywhere(address)
    }

    fn text(&self, index: usize, machine: &Machine) -> String {
        let at = self.location(index);
        match self.kind {
            INTEGER => machine.peek_word(at.address).cast_signed().to_string(),
            STRING => {
                let start = Location::anywhere(machine.peek_word(at.address + 1));
                let codes = start.peek_bytes(machine, at.peek(machine).into());
                codes.into_iter().map(to_unicode).collect()
            }
            _ => real_to_text([0, 1, 2, 3, 4].map(|offset| at.plus(offset).peek(machine))),
        }
    }

    /// A real goes by way of its text, so that it equals the number that BASIC prints for it.
    fn value(&self, index: usize, machine: &Machine) -> Value {
        match (self.kind, self.text(index, machine)) {
            (STRING, text) => Value::Text(text),
            (_, digits) => Value::Number(digits.parse().unwrap_or(f64::NAN)),
        }
    }

    fn element(&self, name: String, index: usize, machine: &Machine) -> Shown {
        let value = match self.kind {
            STRING => self.value(index, machine).to_string(),
            _ => self.text(index, machine),
        };
        Shown {
            bytes: Some((self.location(index), u16::from(self.kind) + 1)),
            is_whole_number: self.kind == INTEGER,
            ..Shown::new(name, value)
        }
    }

    fn shown(&self, machine: &Machine) -> Shown {
        let name = match self.kind & !FUNCTION {
            INTEGER => format!("{}%", self.name),
            STRING => format!("{}$", self.name),
            _ => self.name.clone(),
        };
        if self.kind & FUNCTION != 0 {
            return Shown::new(format!("FN{name}"), "");
        } else if self.sizes.is_empty() {
            return self.element(name, 0, machine);
        }
        // The first subscript changes fastest.
        let subscripts = |mut index: usize| {
            let each = self.sizes.iter().map(|&size| {
                let subscript = index % size.max(1);
                index /= size.max(1);
                subscript.to_string()
            });
            format!("({})", Vec::from_iter(each).join(","))
        };
        let count: usize = self.sizes.iter().product();
        let parts = Vec::from_iter((0..count).map(|i| self.element(subscripts(i), i, machine)));
        let value = Shown::summary(parts.iter().map(|part| part.value.clone()));
        let length = self.location(count).address - self.address;
        Shown {
            bytes: Some((self.location(0), length)),
            parts,
            ..Shown::new(name + &subscripts(count.saturating_sub(1)), value)
        }
    }
}

pub fn variables(machine: &Machine) -> Vec<Shown> {
    Vec::from_iter(all(machine).map(|variable| variable.shown(machine)))
}

/// A variable's name as it is written, such as `n$`.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    letters: String,
    /// `None` leaves it to `DEFINT` and its like.
    kind: Option<u8>,
}

impl Name {
    pub fn new(word: &str) -> Option<Self> {
        let (letters, kind) = match word.as_bytes().last()? {
            b'%' => (&word[..word.len() - 1], Some(INTEGER)),
            b'$' => (&word[..word.len() - 1], Some(STRING)),
            b'!' => (&word[..word.len() - 1], Some(REAL)),
            _ => (word, None),
        };
        let is_name = letters.starts_with(|c: char| c.is_ascii_alphabetic())
            && (letters.chars()).all(|c| c.is_ascii_alphanumeric() || c == '.');
        let letters = letters.to_ascii_lowercase();
        is_name.then_some(Self { letters, kind })
    }

    fn kind(&self, machine: &Machine) -> u8 {
        let letter = u16::from(self.letters.as_bytes()[0] - b'a');
        let size = machine.peek(variable(machine, 0xAE0C, 0xADF3) + letter);
        self.kind.unwrap_or(size.wrapping_sub(1))
    }

    fn find(&self, is_array: bool, machine: &Machine) -> Option<Variable> {
        let kind = self.kind(machine);
        all(machine)
            .find(|it| (it.kind, &it.name, it.sizes.is_empty()) == (kind, &self.letters, !is_array))
    }

    /// Whether BASIC has it, or the program in memory uses it. In a program, a name has a token
    /// and two bytes before it, and bit 7 set in its last letter.
    pub fn is_known(&self, machine: &Machine) -> bool {
        let end = areas(machine).map_or(PROGRAM_START, |areas| areas[0]);
        let mut letters = self.letters.clone().into_bytes();
        *letters.last_mut().expect("a name has a letter") |= 0x80;
        let is_use = |bytes: &[u8]| {
            matches!(bytes[0], 0x02..=0x04 | 0x0B..=0x0D)
                && (bytes[3..].iter().map(|byte| byte | 0x20)).eq(letters.iter().copied())
        };
        let program = &machine.ram()[PROGRAM_START.into()..end.into()];
        program.windows(3 + letters.len()).any(is_use)
            || all(machine).any(|variable| variable.name == self.letters)
    }

    /// `None` if the program has no such thing. As in BASIC, one that is yet to be set is empty.
    pub fn value(&self, subscripts: &[f64], machine: &Machine) -> Result<Option<Value>, String> {
        let Some(found) = self.find(!subscripts.is_empty(), machine) else {
            return Ok(self.is_known(machine).then(|| match self.kind(machine) {
                STRING => Value::Text(String::new()),
                _ => Value::Number(0.0),
            }));
        };
        let mut pairs = found.sizes.iter().zip(subscripts).rev();
        let index = pairs.try_fold(0, |index, (&size, subscript)| {
            let fits = (0.0..size as f64).contains(&subscript.round());
            fits.then(|| index * size + subscript.round() as usize)
        });
        match index.filter(|_| found.sizes.len() == subscripts.len()) {
            Some(index) => Ok(Some(found.value(index, machine))),
            None => Err(format!("{}() has no such element", self.letters)),
        }
    }

    pub fn shown(&self, is_array: bool, machine: &Machine) -> Option<Shown> {
        Some(self.find(is_array, machine)?.shown(machine))
    }
}
