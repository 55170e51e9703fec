//! Z80 machine code as text, with symbols.

const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ALU: [&str; 8] = [
    "ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP ",
];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const ON_A: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const SPECIAL: [&str; 6] = ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

pub struct Instruction {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub text: String,
}

impl Instruction {
    /// `label` gives the name to show for an address, if it has one.
    pub fn decode<'a>(
        read: &'a dyn Fn(u16) -> u8,
        address: u16,
        label: &'a dyn Fn(u16) -> Option<&'a str>,
    ) -> Self {
        let mut decoder = Decoder {
            read,
            label,
            address,
            bytes: Vec::new(),
            hl: "HL",
        };
        let text = decoder.instruction();
        let bytes = decoder.bytes;
        Self {
            address,
            bytes,
            text,
        }
    }

    pub fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }
}

impl std::fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bytes = String::from_iter(self.bytes.iter().map(|byte| format!("{byte:02X}")));
        formatter.pad(&format!("{:04X}  {bytes:<8}  {}", self.address, self.text))
    }
}

struct Decoder<'a> {
    read: &'a dyn Fn(u16) -> u8,
    label: &'a dyn Fn(u16) -> Option<&'a str>,
    address: u16,
    bytes: Vec<u8>,
    /// What a prefix has put in the place of HL.
    hl: &'static str,
}

/// An opcode's three octal digits.
fn fields(opcode: u8) -> (usize, usize, usize) {
    let opcode = usize::from(opcode);
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

impl Decoder<'_> {
    fn here(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }

    fn take(&mut self) -> u8 {
        let byte = (self.read)(self.here());
        self.bytes.push(byte);
        byte
    }

    fn byte(&mut self) -> String {
        format!("&{:02X}", self.take())
    }

    fn name(&self, address: u16) -> String {
        (self.label)(address).map_or_else(|| format!("&{address:04X}"), str::to_owned)
    }

    fn word(&mut self) -> String {
        let word = u16::from_le_bytes([self.take(), self.take()]);
        self.name(word)
    }

    fn relative(&mut self) -> String {
        let offset = self.take().cast_signed();
        self.name(self.here().wrapping_add_signed(offset.into()))
    }

    fn pair(&self, number: usize, last: &'static str) -> &'static str {
        ["BC", "DE", self.hl, last][number]
    }

    fn plain_operand(number: usize) -> &'static str {
        ["B", "C", "D", "E", "H", "L", "(HL)", "A"][number]
    }

    fn operand(&mut self, number: usize) -> String {
        match (self.hl, Self::plain_operand(number)) {
            (index @ ("IX" | "IY"), "(HL)") => format!("({index}{:+})", self.take().cast_signed()),
            (index @ ("IX" | "IY"), half @ ("H" | "L")) => format!("{index}{half}"),
            (_, plain) => plain.to_owned(),
        }
    }

    fn instruction(&mut self) -> String {
        let mut opcode = self.take();
        if matches!(opcode, 0xDD | 0xFD) {
            if matches!((self.read)(self.here()), 0xDD | 0xED | 0xFD) {
                return format!("DB &{opcode:02X}");
            }
            self.hl = if opcode == 0xDD { "IX" } else { "IY" };
            opcode = self.take();
        }
        match fields(opcode) {
            (0, y, z) => self.first_quarter(y, z),
            (1, 6, 6) => "HALT".into(),
            (1, 6, z) => format!("LD {},{}", self.operand(6), Self::plain_operand(z)),
            (1, y, 6) => format!("LD {},{}", Self::plain_operand(y), self.operand(6)),
            (1, y, z) => format!("LD {},{}", self.operand(y), self.operand(z)),
            (2, y, z) => format!("{}{}", ALU[y], self.operand(z)),
            (_, y, z) => self.last_quarter(y, z),
        }
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        let (pair, hl, is_odd) = (self.pair(y / 2, "SP"), self.hl, y % 2 == 1);
        match (z, y) {
            (0, 0) => "NOP".into(),
            (0, 1) => "EX AF,AF'".into(),
            (0, 2) => format!("DJNZ {}", self.relative()),
            (0, 3) => format!("JR {}", self.relative()),
            (0, _) => format!("JR {},{}", CONDITIONS[y - 4], self.relative()),
            (1, _) if is_odd => format!("ADD {hl},{pair}"),
            (1, _) => format!("LD {pair},{}", self.word()),
            (2, _) => {
                let place = if y < 4 { pair.to_owned() } else { self.word() };
                load(if y / 2 == 2 { hl } else { "A" }, &place, is_odd)
            }
            (3, _) => format!("{} {pair}", if is_odd { "DEC" } else { "INC" }),
            (4, _) => format!("INC {}", self.operand(y)),
            (5, _) => format!("DEC {}", self.operand(y)),
            (6, _) => format!("LD {},{}", self.operand(y), self.byte()),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        let (pair, hl) = (self.pair(y / 2, "AF"), self.hl);
        match (z, y) {
            (0, _) => format!("RET {}", CONDITIONS[y]),
            (1, 1) => "RET".into(),
            (1, 3) => "EXX".into(),
            (1, 5) => format!("JP ({hl})"),
            (1, 7) => format!("LD SP,{hl}"),
            (1, _) => format!("POP {pair}"),
            (2, _) => format!("JP {},{}", CONDITIONS[y], self.word()),
            (3, 0) => format!("JP {}", self.word()),
            (3, 1) => self.bits(),
            (3, 2) => format!("OUT ({}),A", self.byte()),
            (3, 3) => format!("IN A,({})", self.byte()),
            (3, 4) => format!("EX (SP),{hl}"),
            (3, _) => ["EX DE,HL", "DI", "EI"][y - 5].into(),
            (4, _) => format!("CALL {},{}", CONDITIONS[y], self.word()),
            (5, 1) => format!("CALL {}", self.word()),
            (5, 5) => self.extended(),
            (5, _) => format!("PUSH {pair}"),
            (6, _) => format!("{}{}", ALU[y], self.byte()),
            _ => format!("RST &{:02X}", y * 8),
        }
    }

    fn bits(&mut self) -> String {
        let indexed = (self.hl != "HL").then(|| self.operand(6));
        let (x, y, z) = fields(self.take());
        let operand = match indexed {
            Some(place) if z == 6 || x == 1 => place,
            Some(place) => format!("{place},{}", Self::plain_operand(z)),
            None => Self::plain_operand(z).to_owned(),
        };
        match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!("{} {y},{operand}", ["BIT", "RES", "SET"][x - 1]),
        }
    }

    fn extended(&mut self) -> String {
        let opcode = self.take();
        let (x, y, z) = fields(opcode);
        let (pair, is_odd) = (self.pair(y / 2, "SP"), y % 2 == 1);
        match (x, z, y) {
            (1, 0, 6) => "IN F,(C)".into(),
            (1, 0, _) => format!("IN {},(C)", Self::plain_operand(y)),
            (1, 1, 6) => "OUT (C),0".into(),
            (1, 1, _) => format!("OUT (C),{}", Self::plain_operand(y)),
            (1, 2, _) => format!("{} HL,{pair}", if is_odd { "ADC" } else { "SBC" }),
            (1, 3, _) => load(pair, &self.word(), is_odd),
            (1, 4, _) => "NEG".into(),
            (1, 5, 1) => "RETI".into(),
            (1, 5, _) => "RETN".into(),
            (1, 6, _) => format!("IM {}", [0, 0, 1, 2][y % 4]),
            (1, 7, 0..6) => SPECIAL[y].into(),
            (2, 0..4, 4..) => BLOCKS[y - 4][z].into(),
            _ => format!("DB &ED,&{opcode:02X}"),
        }
    }
}

fn load(register: &str, place: &str, from_memory: bool) -> String {
    match from_memory {
        true => format!("LD {register},({place})"),
        false => format!("LD ({place}),{register}"),
    }
}
