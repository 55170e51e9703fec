//! Random BASIC.

use fastrand::Rng;

/// Sets up the names that generated code uses.
pub const PRELUDE: [&str; 3] = [
    "1 def fnf(x)=x*x+1:def fns$(x$,y$)=y$+left$(x$,2)",
    "2 a=2.25:b%=-7:c=1e5:s$=\"xyz\":t$=s$+\"Q\":dim d(3),u$(3)",
    "3 data 1,-2.5,&10,3e3,7",
];

const OPERATORS: [&str; 18] = [
    "+", "-", "*", "/", "+", "-", "*", "/", "^", "\\", " mod ", " and ", " or ", " xor ", "<", "=",
    ">=", "<>",
];
const FUNCTIONS: [&str; 15] = [
    "abs", "atn", "cint", "cos", "creal", "exp", "fix", "int", "log", "sgn", "sin", "sqr", "tan",
    "unt", "fnf",
];

pub struct Generator(Rng);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }

    fn digits(&mut self, most: usize) -> String {
        let count = self.0.usize(1..=most);
        (0..count).map(|_| self.0.digit(10)).collect()
    }

    fn small(&mut self) -> u8 {
        self.0.u8(..4)
    }

    /// A number of any size, in any notation.
    pub fn literal(&mut self) -> String {
        match self.0.u8(..7) {
            0 => self.digits(1),
            1 => self.pick(&["255", "256", "32767", "32768", "65535"]).into(),
            2 => format!("&{:X}", self.0.u16(..)),
            3 => format!("{}.{}", self.digits(5), self.digits(12)),
            4 => format!("0.{}e{}", self.digits(11), self.0.i8(-40..39)),
            5 => self.digits(19),
            _ => self.digits(3),
        }
    }

    pub fn number(&mut self, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.0.u8(..3) {
                0 => self.pick(&["a", "b%", "c", "d(1)", "pi", "0.5"]).into(),
                _ => self.literal(),
            };
        };
        let first = self.number(depth);
        match self.0.u8(..14) {
            0..5 => format!("{first}{}{}", self.pick(&OPERATORS), self.number(depth)),
            5 => format!("{}({first})", self.pick(&["", "-", "not"])),
            6..9 => format!("{}({first})", self.pick(&FUNCTIONS)),
            9 => format!("round({first},{})", self.0.i8(-4..10)),
            10 => format!("{}({first},{})", self.pick(&["min", "max"]), self.literal()),
            11 => format!("{}({})", self.pick(&["len", "val"]), self.string(depth)),
            12 => format!("instr({},{})", self.string(depth), self.string(0)),
            _ => format!("({}<{})", self.string(depth), self.string(0)),
        }
    }

    pub fn string(&mut self, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let choices = [
                "\"\"",
                "\"b\"",
                "\"Hello\"",
                "\"12.5\"",
                "s$",
                "t$",
                "u$(1)",
            ];
            return self.pick(&choices).into();
        };
        let (first, count) = (self.string(depth), self.small());
        match self.0.u8(..9) {
            0 | 1 => format!("{first}+{}", self.string(depth)),
            2 => format!("{}({first},{count})", self.pick(&["left$", "right$"])),
            3 => format!("mid$({first},{},{count})", self.small() + 1),
            4 => format!("{}({first})", self.pick(&["upper$", "lower$"])),
            5 => format!("str$({})", self.number(depth)),
            6 => format!(
                "{}({},{count})",
                self.pick(&["hex$", "bin$"]),
                self.number(0)
            ),
            7 => format!("string$({count},{first})"),
            _ => format!("fns$({first},{})", self.string(depth)),
        }
    }

    /// A PRINT USING statement for a number of up to 19 digits.
    pub fn formatted(&mut self) -> String {
        let template = [
            self.pick(&["", "", "+", "**", "$$", "**$"]),
            self.pick(&["#", "##", "####", "#,###", "######,"]),
            self.pick(&["", ".", ".#", ".##", ".#####"]),
            self.pick(&["", "", "", "^^^^"]),
            self.pick(&["", "", "-", "+"]),
        ];
        let (sign, exponent) = (self.pick(&["", "-"]), self.0.i8(-12..9));
        let digits = self.digits(10);
        format!(
            "print using\"{}|\";{sign}{digits}e{exponent}",
            template.concat()
        )
    }

    fn statement(&mut self) -> String {
        let index = self.small();
        match self.0.u8(..12) {
            0 | 1 => format!("{}={}", self.pick(&["a", "b%", "c"]), self.number(2)),
            2 => format!("d({index})={}", self.number(1)),
            3 => format!("{}={}", self.pick(&["s$", "t$"]), self.string(2)),
            4 => format!("u$({index})={}", self.string(1)),
            5 => format!("mid$(t$,{})={}", index + 1, self.string(1)),
            6 => format!("print {},{};", self.number(1), self.string(1)),
            7 => format!("print tab({index}*9){}", self.string(1)),
            8 => self.pick(&["read a", "read s$", "restore"]).into(),
            9 => format!("on {index} gosub 8000,8010"),
            10 => format!("write {},{}", self.number(1), self.string(0)),
            _ => self.formatted(),
        }
    }

    fn block(&mut self, depth: u8, lines: &mut Vec<String>) {
        for _ in 0..self.0.u8(2..5) {
            let counter = format!("i{depth}{}", self.pick(&["", "%"]));
            match self.0.u8(..6) {
                0 if depth > 0 => {
                    let range = ["1 to 3", "2 to 0 step -1", "1 to 0", "0 to 2 step 1.5"];
                    lines.push(format!("for {counter}={}", self.pick(&range)));
                    self.block(depth - 1, lines);
                    lines.push(format!("next {counter}"));
                }
                1 if depth > 0 => {
                    lines.push(format!("{counter}=0:while {counter}<{}", self.small()));
                    self.block(depth - 1, lines);
                    lines.push(format!("{counter}={counter}+1:wend"));
                }
                2 => {
                    let (test, then) = (self.number(1), self.statement());
                    lines.push(format!("if {test} then {then} else {}", self.statement()));
                }
                _ => lines.push(format!("{}:{}", self.statement(), self.statement())),
            }
        }
    }

    /// A program that ends, reports each error and goes on, and at last prints its variables.
    pub fn program(&mut self) -> Vec<String> {
        let mut body = vec!["mode 2:on error goto 9000".to_owned()];
        self.block(3, &mut body);
        body.push("print a;b%;c;d(0);d(1);s$;t$;u$(1);u$(2):end".into());
        body.retain(|line| line.len() < 200);
        let numbered = (10..).zip(body).map(|(n, line)| format!("{n} {line}"));
        let subroutines = [
            "8000 a=a/2:return",
            "8010 t$=right$(t$+s$,9):gosub 8000:return",
            "9000 print\"error\";err;erl:resume next",
        ];
        let fixed = PRELUDE.into_iter().chain(subroutines).map(String::from);
        fixed.chain(numbered).collect()
    }
}
