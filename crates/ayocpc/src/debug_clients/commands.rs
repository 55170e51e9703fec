//! The commands of the debugger's prompt.

use std::sync::mpsc::Receiver;

use ayocpc_cpc::Micros;
use ayocpc_debug::registers::Register;
use ayocpc_debug::{Breakpoint, Expression, Goal, Prefer, Reason, Trigger, address_range};
use ayocpc_driver::micros;
use ayocpc_session::notation;

use super::views;
use super::workbench::Workbench;

pub(super) enum Reply {
    Text(String),
    /// It says when the machine has paused again.
    Running(Receiver<Reason>),
    Quit,
}

type Answer = Result<Reply, String>;

struct Call<'a, 'b> {
    bench: &'a mut Workbench<'b>,
    arguments: &'a str,
    is_script: bool,
}

pub(super) struct Command {
    pub name: &'static str,
    short: &'static str,
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut Call) -> Answer,
}

const fn command(spelling: [&'static str; 4], run: fn(&mut Call) -> Answer) -> Command {
    let [name, short, arguments, help] = spelling;
    Command {
        name,
        short,
        arguments,
        help,
        run,
    }
}

/// The first seven move through time.
#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command(["step", "s", "[N]", "Execute N instructions"], |c| c.resume(Goal::Steps(c.count(0, 1)?))),
    command(["over", "n", "", "Step, past any call, loop or interrupt"], |c| c.resume(Goal::Over)),
    command(["out", "o", "", "Run until this routine returns"], |c| c.resume(Goal::Out)),
    command(["frame", "f", "[N]", "Run to the end of the Nth frame"], |c| c.resume(Goal::Frames(c.count(0, 1)?))),
    command(["continue", "c", "", "Run until a breakpoint"], |c| c.resume(Goal::Breakpoint)),
    command(["back", "sb", "[N]", "Take back N instructions"], |c| c.go_back(Some(c.count(0, 1)?))),
    command(["reverse", "rc", "", "Run backwards until a breakpoint"], |c| c.go_back(None)),
    command(["break", "b", "ADDRESS [if COND]", "Stop before an instruction"], break_at),
    command(["line", "bl", "NUMBER [if COND]", "Stop as a BASIC line begins"], break_at_line),
    command(["raster", "br", "LINE [µs] [if COND]", "Stop as the beam gets there"], break_at_raster),
    command(["watch", "w", "[r|w|rw] FROM[..TO] [if COND]", "Stop after a write (or read)"], watch),
    command(["port", "wp", "[r|w|rw] PORT [MASK] [if COND]", "Stop after an IN or OUT"], watch_port),
    command(["list", "l", "", "List the breakpoints"], |c| text(views::breakpoints(c.bench))),
    command(["delete", "del", "[NUMBER]", "Remove a breakpoint, or all"], delete),
    command(["registers", "r", "", "Show the CPU"], |c| text(views::cpu(c.bench))),
    command(["disassemble", "d", "[ADDRESS] [N]", "Show N instructions"], disassemble),
    command(["memory", "m", "[BANK:]ADDRESS [N]", "Show N bytes; BANK is 0-8, lower, rom0, rom7..."], memory),
    command(["chips", "i", "[crtc|ga|asic|ppi|ay|fdc|tape|beam]", "Show the chips"], |c| views::chips(c.bench.machine(), c.arguments).map(Reply::Text)),
    command(["basic", "v", "", "Show BASIC's line and variables"], |c| text(views::basic(c.bench.machine()))),
    command(["screen", "sc", "[F.png]", "Show the screen's text, or save the picture so far"], screen),
    command(["print", "p", "EXPRESSION", "Work out a value"], print),
    command(["set", "=", "REGISTER VALUE", "Change a register"], set),
    command(["poke", "pk", "ADDRESS BYTE...", "Change RAM"], poke),
    command(["type", "t", "TEXT", r"Type as the machine runs on; \n is Return"], type_text),
    command(["help", "?", "", "Show this"], |_| text(help())),
    command(["quit", "q", "", "End the emulator"], quit),
];

fn find(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    (COMMANDS.iter()).position(|command| command.name == word || command.short == word)
}

/// Whether an empty line after `line` should do it again.
pub(super) fn repeats(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .and_then(find)
        .is_some_and(|index| index < 7)
}

pub(super) fn execute(bench: &mut Workbench, line: &str, is_script: bool) -> Answer {
    let line = line.trim();
    let (word, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if word.is_empty() {
        return text(String::new());
    }
    let command =
        &COMMANDS[find(word).ok_or_else(|| format!("no command is called {word:?}; try help"))?];
    if command.arguments.is_empty() && !arguments.is_empty() {
        return Err(format!("{} takes nothing after it", command.name));
    }
    let arguments = arguments.trim();
    (command.run)(&mut Call {
        bench,
        arguments,
        is_script,
    })
}

fn text(text: String) -> Answer {
    Ok(Reply::Text(text))
}

fn help() -> String {
    let lines = COMMANDS.iter().map(|command| {
        let usage = format!("{} {}", command.name, command.arguments);
        format!("{:<4}{usage:<38}{}\n", command.short, command.help)
    });
    lines.collect::<String>()
        + "Values: 16, &10, #10, 0x10, symbols, registers, [byte], w[word], line, + - * and or.\n\
           Conditions add == != < > <= >= && || and `value`, the byte that was read or written.\n"
}

impl Call<'_, '_> {
    fn expression(&self, text: &str) -> Result<Expression, String> {
        Expression::parse(text, &self.bench.cpc.symbols, Prefer::Registers)
    }

    fn evaluate(&self, text: &str) -> Result<u16, String> {
        Ok(self.expression(text)?.evaluate(self.bench.machine(), 0))
    }

    fn word(&self, index: usize) -> Option<&str> {
        self.arguments.split_whitespace().nth(index)
    }

    fn number(&self, index: usize, default: Option<u16>) -> Result<u16, String> {
        match self.word(index) {
            Some(word) => self.evaluate(word),
            None => default.ok_or_else(|| "expected a value".into()),
        }
    }

    fn count(&self, index: usize, default: u16) -> Result<usize, String> {
        let decimal = self.word(index).and_then(|word| word.parse().ok());
        match decimal.map_or_else(|| self.number(index, Some(default)).map(usize::from), Ok)? {
            0 => Err("expected a count of at least 1".into()),
            count => Ok(count),
        }
    }

    fn resume(&mut self, goal: Goal) -> Answer {
        let limit = micros(self.bench.steps.timeout());
        let allowed = if self.is_script { limit } else { Micros::MAX };
        Ok(Reply::Running(self.bench.resume(goal, allowed)))
    }

    fn go_back(&mut self, steps: Option<usize>) -> Answer {
        Ok(Reply::Running(self.bench.go_back(steps)))
    }

    /// Takes a leading `r`, `w` or `rw`.
    fn direction(&mut self, default: (bool, bool)) -> (bool, bool) {
        let (direction, rest) = match self.arguments.split_once(' ') {
            Some(("r", rest)) => ((true, false), rest),
            Some(("w", rest)) => ((false, true), rest),
            Some(("rw", rest)) => ((true, true), rest),
            _ => (default, self.arguments),
        };
        self.arguments = rest;
        direction
    }

    /// `trigger` sees the arguments without their condition.
    fn add(&mut self, kind: &str, trigger: fn(&mut Self) -> Result<Trigger, String>) -> Answer {
        let written = format!("{kind} {}", self.arguments);
        let mut condition = None;
        if let Some((place, test)) = self.arguments.split_once(" if ") {
            (self.arguments, condition) = (place, Some(self.expression(test)?));
        }
        let trigger = trigger(self)?;
        let number = self.bench.add(Breakpoint {
            trigger,
            condition,
            text: written.clone(),
        });
        text(format!("{number}: {written}\n"))
    }
}

fn break_at(call: &mut Call) -> Answer {
    call.add("break", |call| {
        call.evaluate(call.arguments).map(Trigger::Execute)
    })
}

fn break_at_line(call: &mut Call) -> Answer {
    call.add("line", |call| {
        call.evaluate(call.arguments).map(Trigger::BasicLine)
    })
}

fn break_at_raster(call: &mut Call) -> Answer {
    call.add("raster", |call| {
        match (call.number(0, None)?, call.number(1, Some(0))?) {
            (line @ 0..312, column @ 0..64) => Ok(Trigger::Beam(line, column.cast_signed())),
            _ => Err("a frame has lines 0 to 311, of microseconds 0 to 63".into()),
        }
    })
}

fn watch(call: &mut Call) -> Answer {
    call.add("watch", |call| {
        let (reads, writes) = call.direction((false, true));
        let addresses = address_range(call.arguments, |text| call.evaluate(text))?;
        Ok(Trigger::Memory {
            addresses,
            reads,
            writes,
        })
    })
}

fn watch_port(call: &mut Call) -> Answer {
    call.add("port", |call| {
        let (reads, writes) = call.direction((true, true));
        let (address, mask) = (call.number(0, None)?, call.number(1, Some(0xFF00))?);
        Ok(Trigger::Port {
            address,
            mask,
            reads,
            writes,
        })
    })
}

fn delete(call: &mut Call) -> Answer {
    if call.arguments.is_empty() {
        call.bench.remove_all();
    } else if let number = call.count(0, 1)?
        && !call.bench.remove(number)
    {
        return Err(format!("there is no breakpoint {number}"));
    }
    text(String::new())
}

fn disassemble(call: &mut Call) -> Answer {
    let address = call.number(0, Some(call.bench.machine().registers().pc))?;
    let count = call.count(1, 10)?.min(0x10000);
    text(views::disassembly(call.bench, address, count))
}

fn memory(call: &mut Call) -> Answer {
    let place = call.word(0).ok_or("expected an address")?;
    let (bank, address) = place.split_once(':').unwrap_or(("", place));
    let (address, length) = (call.evaluate(address)?, call.count(1, 64)?.min(0x10000));
    views::memory(call.bench.machine(), bank, address, length).map(Reply::Text)
}

fn screen(call: &mut Call) -> Answer {
    if call.arguments.is_empty() {
        return text(call.bench.cpc.driver.screen_text());
    }
    let saved = call.bench.cpc.save_picture(call.arguments.as_ref());
    saved.map_err(|error| format!("{error:#}"))?;
    text(String::new())
}

fn print(call: &mut Call) -> Answer {
    let value = call.evaluate(call.arguments)?;
    text(format!(
        "{value} {}\n",
        call.bench.cpc.symbols.describe(value)
    ))
}

fn set(call: &mut Call) -> Answer {
    let (name, value) = call
        .arguments
        .split_once([' ', '='])
        .ok_or("expected a register and a value")?;
    let register: Register = name.parse()?;
    let value = call.evaluate(value.trim_start_matches([' ', '=']))?;
    if value > register.limit() {
        return Err(format!("{register} holds at most {}", register.limit()));
    }
    call.bench
        .change(|machine| register.set(machine.registers_mut(), value));
    text(String::new())
}

fn poke(call: &mut Call) -> Answer {
    let address = call.number(0, None)?;
    let byte =
        |index| u8::try_from(call.number(index, None)?).map_err(|_| "a byte is at most 255".into());
    let count = call.arguments.split_whitespace().count().max(2);
    let bytes = (1..count).map(byte).collect::<Result<Vec<u8>, String>>()?;
    call.bench
        .change(|machine| machine.poke_bytes(address, &bytes));
    text(String::new())
}

fn type_text(call: &mut Call) -> Answer {
    let line = notation::with_line_feeds(call.arguments);
    let typed = call.bench.cpc.driver.queue_text(&line);
    typed.map_err(|error| error.to_string())?;
    text(String::new())
}

fn quit(call: &mut Call) -> Answer {
    call.bench.steps.exit_requested = true;
    Ok(Reply::Quit)
}
