//! Names for addresses, from assemblers' symbol files and from snapshots.

use std::collections::{BTreeMap, HashMap};

use ayocpc_cpc::{FIRMWARE_RAM, Machine};
use ayocpc_z80::disassembler::Instruction;

/// The largest symbol file that is read.
pub const MAX_FILE: usize = 16 << 20;
/// Further past a symbol than this, an address probably has nothing to do with it.
const MAX_OFFSET: u16 = 0x800;

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// By name in upper case, since rasm forgets the case that was written.
    by_name: HashMap<String, Vec<(String, u16)>>,
    by_address: BTreeMap<u16, String>,
    /// Those that the files asked for.
    pub breakpoints: Vec<u16>,
}

/// A number as CPC programmers write it: 16, &10, #10, $10, 0x10, 10h or %10000.
pub fn number(text: &str) -> Option<u32> {
    let lower = text.to_ascii_lowercase();
    let marked = |marks: &[&str]| marks.iter().find_map(|mark| lower.strip_prefix(mark));
    let suffixed =
        (lower.strip_suffix('h')).filter(|_| lower.starts_with(|c: char| c.is_ascii_digit()));
    let (digits, radix) = match (
        marked(&["&x", "%"]),
        marked(&["&h", "&", "#", "$", "0x"]).or(suffixed),
    ) {
        (Some(digits), _) => (digits, 2),
        (_, Some(digits)) => (digits, 16),
        _ => (&lower[..], 10),
    };
    u32::from_str_radix(digits, radix).ok()
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || "_.@?".contains(c))
        && word.chars().all(|c| c.is_ascii_graphic())
}

impl Symbols {
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    pub fn insert(&mut self, name: &str, address: u16) {
        if is_name(name) {
            let alike = self.by_name.entry(name.to_ascii_uppercase()).or_default();
            alike.retain(|(known, _)| known != name);
            alike.push((name.to_owned(), address));
            // SDCC's linker names the start and the length of each section.
            if !name.starts_with("s__") && !name.starts_with("l__") {
                self.by_address
                    .entry(address)
                    .or_insert_with(|| name.to_owned());
            }
        }
    }

    /// Reads what rasm, sjasmplus, pasmo, SDCC (`.noi`, `.map`, `.sym`) or Caprice32 writes. Returns
    /// how many of its lines meant something.
    pub fn read_text(&mut self, text: &str) -> usize {
        let lines = text.split(['\n', '\r']);
        lines.filter_map(|line| self.read_line(line)).count()
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        let code = line.split(';').next()?;
        let words: Vec<&str> = code.split_whitespace().take(4).collect();
        let hex = |digits: &str| u32::from_str_radix(digits, 16).ok();
        let (name, value) = match words[..] {
            [name, equ, value, ..] if equ == "=" || equ.eq_ignore_ascii_case("equ") => {
                (name.trim_end_matches(':'), number(value)?)
            }
            ["DEF", name, value] => (name, number(value)?),
            ["al", value, name] => (name.trim_start_matches('.'), number(value)?),
            ["b" | "break", value] if value.starts_with('$') => {
                self.breakpoints.push(number(value)? as u16);
                return Some(());
            }
            [name, value, ..] if value.starts_with(['#', '&']) => (name, number(value)?),
            [value, name] if value.contains(':') => (name, hex(value.split_once(':')?.1)?),
            [value, name, ..] | ["C:" | "D:", value, name, ..]
                if matches!(value.len(), 4 | 8) && hex(value).is_some() =>
            {
                (name, hex(value)?)
            }
            _ => return None,
        };
        // Above the address, some linkers put a bank.
        is_name(name).then(|| self.insert(name, value as u16))
    }

    /// Reads the chunks in which assemblers leave symbols and breakpoints.
    pub fn read_chunks<'a>(&mut self, chunks: impl Iterator<Item = ([u8; 4], &'a [u8])>) {
        let mut ace_breakpoints = Vec::new();
        let known_before = self.breakpoints.len();
        for (name, data) in chunks {
            match &name {
                b"SYMB" => self.read_ace_symbols(data),
                b"REMU" => self.read_remu(&String::from_utf8_lossy(data)),
                b"BRKS" => {
                    let records = data.as_chunks::<5>().0.iter();
                    (self.breakpoints).extend(records.map(|r| u16::from_le_bytes([r[0], r[1]])));
                }
                b"BRKC" => {
                    let on_execution = data.as_chunks::<216>().0.iter().filter(|r| r[0] == 0);
                    ace_breakpoints.extend(on_execution.map(|r| u16::from_be_bytes([r[4], r[5]])));
                }
                _ => {}
            }
        }
        // Assemblers disagree on the byte order in BRKC, so it is the last resort.
        if self.breakpoints.len() == known_before {
            self.breakpoints.append(&mut ace_breakpoints);
        }
        self.breakpoints.sort_unstable();
        self.breakpoints.dedup();
    }

    /// Each is a counted name, six spare bytes, and an address with its high byte first.
    fn read_ace_symbols(&mut self, mut data: &[u8]) {
        while let Some((&length, rest)) = data.split_first()
            && let Some((name, rest)) = rest.split_at_checked(length.into())
            && let Some((&[.., high, low], rest)) = rest.split_first_chunk::<8>()
        {
            self.insert(
                &String::from_utf8_lossy(name),
                u16::from_be_bytes([high, low]),
            );
            data = rest;
        }
    }

    fn read_remu(&mut self, text: &str) {
        let address = |text: &str| number(text).map(|value| value as u16);
        for entry in text.split(';') {
            match entry.split_whitespace().collect::<Vec<_>>()[..] {
                ["label" | "romlabel" | "alias", name, value, ..] => {
                    address(value).inspect(|&value| self.insert(name, value));
                }
                ["brk" | "rombrk", value, ..] => self.breakpoints.extend(address(value)),
                _ => {}
            }
        }
    }

    /// The case matters only between names that differ in nothing else. A C name can be given
    /// without its underscore.
    pub fn get(&self, name: &str) -> Option<u16> {
        let upper = name.to_ascii_uppercase();
        let alike =
            (self.by_name.get(&upper)).or_else(|| self.by_name.get(&format!("_{upper}")))?;
        let exact = alike.iter().find(|(known, _)| known == name);
        exact.or(alike.first()).map(|&(_, address)| address)
    }

    /// The instruction that the CPU would read at `address` now, with these names in it.
    pub fn instruction(&self, machine: &Machine, address: u16) -> Instruction {
        let label = |address| self.by_address.get(&address).map(String::as_str);
        Instruction::decode(&|address| machine.read(address), address, &label)
    }

    /// The symbol at or shortly before `address`, and the distance from it.
    pub fn nearest(&self, address: u16) -> Option<(&str, u16)> {
        let (start, name) = self.by_address.range(..=address).next_back()?;
        // A program names only those of the firmware's entries that it calls.
        let is_entry = FIRMWARE_RAM.contains(start);
        let reach = if is_entry { 2 } else { MAX_OFFSET };
        Some((name.as_str(), address - start)).filter(|&(_, offset)| offset <= reach)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name
            .values()
            .flatten()
            .map(|(name, _)| name.as_str())
    }

    /// Such as `&4003 (start+3)`.
    pub fn describe(&self, address: u16) -> String {
        match self.nearest(address) {
            Some((name, 0)) => format!("&{address:04X} ({name})"),
            Some((name, offset)) => format!("&{address:04X} ({name}+{offset})"),
            None => format!("&{address:04X}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_s_file_gives_the_address() {
        for line in [
            "main\t\tEQU 04A0CH",
            "main: EQU 0x00004A0C",
            "MAIN #4A0C B0",
            "DEF _main 0x4A0C",
            "     00004A0C  _main                              game",
            "00:4A0C _main",
            "al $4a0c .main",
            "main = &4A0C ; the start\r\n",
        ] {
            let mut symbols = Symbols::default();
            assert_eq!(symbols.read_text(line), 1, "{line}");
            assert_eq!(symbols.get("main"), Some(0x4A0C), "{line}");
        }
    }

    #[test]
    fn caprice32_s_breakpoints_have_two_spellings() {
        let mut symbols = Symbols::default();
        symbols.read_text("b $1234\nbreak $4000");
        assert_eq!(symbols.breakpoints, [0x1234, 0x4000]);
    }

    #[test]
    fn prose_and_control_codes_give_nothing() {
        let text = "Area  Addr  Size\n-----\nsome words here\nbad\x1B[2J EQU 1\n";
        assert_eq!(Symbols::default().read_text(text), 0);
    }

    #[test]
    fn case_tells_apart_only_what_it_must() {
        let mut symbols = Symbols::default();
        symbols.read_text("Draw EQU 1\ndraw EQU 2");
        assert_eq!(
            ["Draw", "draw", "DRAW"].map(|name| symbols.get(name)),
            [1, 2, 1].map(Some)
        );
        assert_eq!(symbols.describe(5), "&0005 (draw+3)");
    }

    #[test]
    fn a_snapshot_s_chunks_give_symbols_and_breakpoints() {
        let mut symbols = Symbols::default();
        let chunks: [(_, &[u8]); 3] = [
            (*b"SYMB", b"\x03one\0\0\0\0\0\0\x12\x34\x09cut"),
            (*b"REMU", b"alias two 47962;label three 4642 0;brk 16384 0;"),
            (*b"BRKS", b"\x34\x12\0\0\0"),
        ];
        symbols.read_chunks(chunks.into_iter());
        let found = ["one", "two", "three"].map(|name| symbols.get(name));
        assert_eq!(found, [0x1234, 0xBB5A, 4642].map(Some));
        assert_eq!(symbols.breakpoints, [0x1234, 0x4000]);
    }
}
