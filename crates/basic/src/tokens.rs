//! The token values, as "Technical information about Locomotive BASIC" (CPCWiki) gives them.

use std::sync::LazyLock;

/// The address at which BASIC keeps a program's first line.
pub const PROGRAM_START: u16 = 0x0170;

/// A version of Locomotive BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The CPC 464's.
    V1_0,
    /// The CPC 664's and 6128's, which has seven more keywords.
    V1_1,
}

pub const SEPARATOR: u8 = 0x01;
pub const INTEGER_VARIABLE: u8 = 0x02;
pub const STRING_VARIABLE: u8 = 0x03;
pub const REAL_VARIABLE: u8 = 0x04;
/// Running a program turns this into &0B or &0C where DEFINT or DEFSTR applies.
pub const PLAIN_VARIABLE: u8 = 0x0D;
/// The digits 0 to 9 follow in order.
pub const ZERO: u8 = 0x0E;
pub const TEN: u8 = 0x18;
pub const BYTE: u8 = 0x19;
pub const WORD: u8 = 0x1A;
pub const BINARY: u8 = 0x1B;
pub const HEX: u8 = 0x1C;
/// Running a program turns line numbers into these addresses.
pub const LINE_ADDRESS: u8 = 0x1D;
pub const LINE_NUMBER: u8 = 0x1E;
pub const REAL: u8 = 0x1F;
pub const RSX: u8 = b'|';
pub const DATA: u8 = 0x8C;
pub const DEFINT: u8 = 0x8E;
pub const DEFSTR: u8 = 0x90;
pub const ELSE: u8 = 0x97;
pub const PRINT: u8 = 0xBF;
pub const APOSTROPHE: u8 = 0xC0;
pub const REM: u8 = 0xC5;
pub const FN: u8 = 0xE4;
pub const FUNCTION_PREFIX: u8 = 0xFF;

/// Marks the last character of a name.
pub const LAST_CHARACTER: u8 = 0x80;

/// Runs of consecutive tokens, each with the value of its first. Functions carry their prefix.
#[rustfmt::skip]
const RUNS: [(u16, &[&str]); 6] = [
    (0x80, &[
        "AFTER", "AUTO", "BORDER", "CALL", "CAT", "CHAIN", "CLEAR", "CLG", "CLOSEIN", "CLOSEOUT",
        "CLS", "CONT", "DATA", "DEF", "DEFINT", "DEFREAL", "DEFSTR", "DEG", "DELETE", "DIM", "DRAW",
        "DRAWR", "EDIT", "ELSE", "END", "ENT", "ENV", "ERASE", "ERROR", "EVERY", "FOR", "GOSUB",
        "GOTO", "IF", "INK", "INPUT", "KEY", "LET", "LINE", "LIST", "LOAD", "LOCATE", "MEMORY",
        "MERGE", "MID$", "MODE", "MOVE", "MOVER", "NEXT", "NEW", "ON", "ON BREAK",
        "ON ERROR GOTO 0", "ON SQ", "OPENIN", "OPENOUT", "ORIGIN", "OUT", "PAPER", "PEN", "PLOT",
        "PLOTR", "POKE", "PRINT", "'", "RAD", "RANDOMIZE", "READ", "RELEASE", "REM", "RENUM",
        "RESTORE", "RESUME", "RETURN", "RUN", "SAVE", "SOUND", "SPEED", "STOP", "SYMBOL", "TAG",
        "TAGOFF", "TROFF", "TRON", "WAIT", "WEND", "WHILE", "WIDTH", "WINDOW", "WRITE", "ZONE",
        "DI", "EI", "FILL", "GRAPHICS", "MASK", "FRAME", "CURSOR",
    ]),
    (0xE3, &["ERL", "FN", "SPC", "STEP", "SWAP"]),
    (0xEA, &[
        "TAB", "THEN", "TO", "USING", ">", "=", ">=", "<", "<>", "<=", "+", "-", "*", "/", "^", "\\",
        "AND", "MOD", "OR", "XOR", "NOT",
    ]),
    (0xFF00, &[
        "ABS", "ASC", "ATN", "CHR$", "CINT", "COS", "CREAL", "EXP", "FIX", "FRE", "INKEY", "INP",
        "INT", "JOY", "LEN", "LOG", "LOG10", "LOWER$", "PEEK", "REMAIN", "SGN", "SIN", "SPACE$",
        "SQ", "SQR", "STR$", "TAN", "UNT", "UPPER$", "VAL",
    ]),
    (0xFF40, &["EOF", "ERR", "HIMEM", "INKEY$", "PI", "RND", "TIME", "XPOS", "YPOS", "DERR"]),
    (0xFF71, &[
        "BIN$", "DEC$", "HEX$", "INSTR", "LEFT$", "MAX", "MIN", "POS", "RIGHT$", "ROUND", "STRING$",
        "TEST", "TESTR", "COPYCHR$", "VPOS",
    ]),
];

/// Other ways to type a token. A space stands for any number of them, or none.
const SPELLINGS: [Keyword; 8] = [
    Keyword::new(0x9F, "GO SUB"),
    Keyword::new(0xA0, "GO TO"),
    Keyword::new(0xB4, "ON ERROR GO TO 0"),
    Keyword::new(0xF0, "> ="),
    Keyword::new(0xF0, "= >"),
    Keyword::new(0xF2, "< >"),
    Keyword::new(0xF3, "< ="),
    Keyword::new(0xF3, "= <"),
];

/// A keyword or operator and its token.
#[derive(Clone, Copy)]
pub struct Keyword {
    pub token: u16,
    pub text: &'static str,
}

impl Keyword {
    const fn new(token: u16, text: &'static str) -> Self {
        Self { token, text }
    }

    fn is_in(self, dialect: Dialect) -> bool {
        let is_new = matches!(self.token, 0xDD..=0xE1 | 0xFF49 | 0xFF7E) || self.text == "= <";
        dialect == Dialect::V1_1 || !is_new
    }

    pub fn starts_a_statement(self) -> bool {
        self.token < 0xE3 && self.token != ELSE.into()
    }

    /// Whether a line can end with this keyword.
    pub fn may_end_a_line(self) -> bool {
        const WORDS: &str = "AUTO CAT CLEAR CLG CLOSEIN CLOSEOUT CLS CONT DEG DELETE DI EI \
            END ERL FN FRAME INPUT LIST NEW NEXT PRINT RAD RANDOMIZE REM RENUM RESTORE RESUME \
            RETURN RUN STOP TAG TAGOFF TROFF TRON WEND WRITE";
        let is_constant = matches!(self.token, 0xFF40..=0xFF49);
        is_constant || WORDS.split(' ').any(|word| word == self.text)
    }

    /// Whether the numbers after this keyword are line numbers.
    pub fn takes_line_numbers(self) -> bool {
        const WORDS: [&str; 13] = [
            "AUTO", "DELETE", "EDIT", "ELSE", "ERL", "GOSUB", "GOTO", "LIST", "RENUM", "RESTORE",
            "RESUME", "RUN", "THEN",
        ];
        text_of(self.token, Dialect::V1_1).is_some_and(|text| WORDS.contains(&text))
    }
}

/// Every keyword and operator of a dialect that starts with this character, in every spelling.
pub fn keywords_from(first: u8, dialect: Dialect) -> impl Iterator<Item = Keyword> {
    static BY_FIRST_CHARACTER: LazyLock<Vec<Vec<Keyword>>> = LazyLock::new(|| {
        let runs = RUNS
            .into_iter()
            .flat_map(|(first, texts)| (first..).zip(texts));
        let mut index = vec![Vec::new(); 256];
        for keyword in (runs.map(|(token, text)| Keyword::new(token, text))).chain(SPELLINGS) {
            index[usize::from(keyword.text.as_bytes()[0])].push(keyword);
        }
        index
    });
    let all = BY_FIRST_CHARACTER[usize::from(first.to_ascii_uppercase())].iter();
    all.copied().filter(move |keyword| keyword.is_in(dialect))
}

/// How LIST shows a token.
pub fn text_of(token: u16, dialect: Dialect) -> Option<&'static str> {
    let (first, texts) = RUNS.iter().rfind(|(first, _)| *first <= token)?;
    let keyword = Keyword::new(token, texts.get(usize::from(token - first))?);
    keyword.is_in(dialect).then_some(keyword.text)
}

/// Whether a character can continue a variable's name.
pub fn is_name_character(character: u8) -> bool {
    character.is_ascii_alphanumeric() || character == b'.'
}
