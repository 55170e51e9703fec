//! The commands of the debugger's prompt.

use ayocpc_debug::registers::Register;
use ayocpc_debug::{Goal, Prefer, Request, RequestKind, Retreat, source_line};
use ayocpc_session::notation;

use super::call::{Answer, Call, Reply, text};
use super::workbench::Workbench;
use super::{memory_commands as memory, views};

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

/// So many of the first commands move through time.
const MOVING: usize = 10;

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command(["step", "s", "[N]", "Execute N instructions"], |c| c.resume(Goal::Steps(c.count(0, 1)?))),
    command(["over", "n", "", "Step, past any call, loop or interrupt"], |c| c.resume(Goal::Over)),
    command(["out", "o", "", "Run until this routine returns"], |c| c.resume(Goal::Out)),
    command(["into", "li", "", "Run to the next line of source or BASIC"], |c| c.resume(Goal::IntoLine)),
    command(["next", "ln", "", "The same, past any call or GOSUB"], |c| c.resume(Goal::OverLine)),
    command(["frame", "f", "[N]", "Run to the end of the Nth frame"], |c| c.resume(Goal::Frames(c.count(0, 1)?))),
    command(["continue", "c", "", "Run until a breakpoint"], |c| c.resume(Goal::Breakpoint)),
    command(["back", "sb", "[N]", "Take back N instructions"], |c| c.go_back(Retreat::Steps(c.count(0, 1)?))),
    command(["previous", "lb", "", "Take back a line of source or BASIC"], |c| c.go_back(Retreat::Line)),
    command(["reverse", "rc", "", "Run backwards until a breakpoint"], |c| c.go_back(Retreat::Breakpoint)),
    command(["break", "b", "ADDRESS|FILE:LINE [if COND]", "Stop before an instruction or a line"], |c| add(c, RequestKind::Break)),
    command(["line", "bl", "NUMBER [if COND]", "Stop as a BASIC line begins"], |c| add(c, RequestKind::Line)),
    command(["raster", "br", "LINE [µs] [if COND]", "Stop as the beam gets there"], |c| add(c, RequestKind::Raster)),
    command(["watch", "w", "[r|w|rw] FROM[..TO] [if COND]", "Stop after a write (or read)"], |c| add(c, RequestKind::Watch)),
    command(["port", "wp", "[r|w|rw] PORT [MASK] [if COND]", "Stop after an IN or OUT"], |c| add(c, RequestKind::Port)),
    command(["hits", "h", "NUMBER 5|==5|%5", "Have it stop from its 5th hit, at that, or every 5th"], hits),
    command(["list", "l", "", "List the breakpoints, with their hits"], |c| text(views::breakpoints(c.bench))),
    command(["delete", "del", "[NUMBER]", "Remove a breakpoint, or all"], delete),
    command(["stack", "bt", "", "Show the calls that led here"], |c| text(views::stack(&c.bench.frames(), &c.bench.cpc.symbols))),
    command(["source", "src", "", "Show the source round this line"], source),
    command(["registers", "r", "", "Show the CPU"], |c| text(views::cpu(c.bench))),
    command(["disassemble", "d", "[ADDRESS] [N]", "Show N instructions"], memory::disassemble),
    command(["memory", "m", "ADDRESS [N]", "Show N bytes"], memory::memory),
    command(["find", "fi", "[FROM..TO] BYTE...|\"TEXT\"", "Search there, or all the RAM"], memory::find),
    command(["who", "wh", "ADDRESS", "Show what last wrote to a byte"], memory::who),
    command(["symbols", "sy", "[TEXT]", "List the symbols, or those with TEXT in them"], symbols),
    command(["globals", "g", "", "Show C's variables"], |c| text(views::variables(&c.bench.cpc.symbols.globals.all(c.bench.machine())))),
    command(["chips", "i", "[crtc|ga|asic|ppi|ay|fdc|tape|beam]", "Show the chips"], |c| views::chips(c.bench.machine(), c.arguments).map(Reply::Text)),
    command(["basic", "v", "", "Show BASIC's line and variables"], |c| text(views::basic(c.bench.machine()))),
    command(["screen", "sc", "[F.png]", "Show the screen's text, or save the picture so far"], screen),
    command(["print", "p", "EXPRESSION", "Work out a value"], print),
    command(["set", "=", "REGISTER VALUE", "Change a register"], set),
    command(["poke", "pk", "ADDRESS BYTE...", "Change RAM"], memory::poke),
    command(["fill", "fl", "FROM..TO BYTE...", "Repeat bytes through RAM"], memory::fill),
    command(["save", "sv", "FROM..TO FILE", "Write memory to a file"], memory::save),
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
        .is_some_and(|index| index < MOVING)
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

fn help() -> String {
    let lines = COMMANDS.iter().map(|command| {
        let usage = format!("{} {}", command.name, command.arguments);
        format!("{:<4}{usage:<38}{}\n", command.short, command.help)
    });
    lines.collect::<String>()
        + "Values: 16, &10, #10, 0x10, symbols, registers, [byte], w[word], bank[address], line,\n\
           BASIC's variables, and members and elements of C's. + - * / % << >> and or xor ~ not.\n\
           A bank goes before an address: b4: (16K, as rasm counts), 1: (64K), lower:, rom7:, cart3:\n\
           Conditions add == != < > <= >= && || !, and the `value` and `old` value of a watched byte.\n"
}

fn add(call: &mut Call, kind: RequestKind) -> Answer {
    let request = Request::new(kind, call.arguments);
    let (written, asked) = (
        request.to_string(),
        source_line(&request.place).map(|it| it.1),
    );
    let number = call.bench.ask_for(request)?;
    let line = call
        .bench
        .debugger
        .breakpoint(number)
        .and_then(|it| it.line);
    let moved = line.filter(|line| Some(line.number) != asked);
    let moved = moved.map(|line| format!(", at line {}, the next with code", line.number));
    text(format!(
        "{number}: {written}{}\n",
        moved.unwrap_or_default()
    ))
}

fn hits(call: &mut Call) -> Answer {
    let (number, test) = (call.count(0, 1)?, call.first_and_rest().1.parse()?);
    let breakpoint = call.bench.debugger.breakpoint(number);
    (breakpoint.ok_or_else(|| format!("there is no breakpoint {number}"))?).hit_test = Some(test);
    text(String::new())
}

fn source(call: &mut Call) -> Answer {
    let line = call.bench.frames().iter().find_map(|frame| frame.line);
    let line = line.ok_or("no line of source is known here")?;
    let rows = views::source(call.bench, line, 5)
        .into_iter()
        .map(|(number, text)| {
            let pointer = if number == line.number { '>' } else { ' ' };
            format!("{pointer}{number:>5}  {text}\n")
        });
    let path = call.bench.cpc.symbols.lines.path(line).display();
    text(format!("{path}\n{}", String::from_iter(rows)))
}

/// A compiler's own names, which have a `$`, are listed only when asked for.
fn symbols(call: &mut Call) -> Answer {
    let (wanted, all) = (call.arguments.to_lowercase(), call.bench.cpc.symbols.all());
    let rows = all.iter().filter(|(_, name)| {
        name.to_lowercase().contains(&wanted) && (wanted.contains('$') || !name.contains('$'))
    });
    text(String::from_iter(
        rows.map(|(at, name)| format!("{:<13}{name}\n", at.to_string())),
    ))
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

fn screen(call: &mut Call) -> Answer {
    if call.arguments.is_empty() {
        return text(call.bench.cpc.driver.screen_text());
    }
    let saved = call.bench.cpc.save_picture(call.arguments.as_ref());
    saved.map_err(|error| format!("{error:#}"))?;
    text(String::new())
}

/// A C variable's bare name is its address, so its value is shown after that.
fn print(call: &mut Call) -> Answer {
    let (machine, symbols) = (call.bench.machine(), &call.bench.cpc.symbols);
    let variable = call
        .bench
        .cpc
        .scope(Prefer::Variables)
        .parse(call.arguments);
    let variable = variable.ok().filter(|it| !it.is_word() && !it.uses_basic());
    let expression =
        (call.scope().parse(call.arguments)).or_else(|cause| variable.clone().ok_or(cause))?;
    if !expression.is_word() {
        return text(expression.shown(machine, &symbols.globals)?.value + "\n");
    }
    let at = expression.location(machine)?;
    let value = variable.filter(|_| symbols.get(call.arguments) == Some(at));
    let value = value.and_then(|it| it.shown(machine, &symbols.globals).ok());
    let value = value.map_or_else(String::new, |shown| format!(" = {}", shown.value));
    text(format!("{} {}{value}\n", at.address, symbols.describe(at)))
}

fn set(call: &mut Call) -> Answer {
    let (name, value) = call
        .arguments
        .split_once([' ', '='])
        .ok_or("expected a register and a value")?;
    let register: Register = name.parse()?;
    let value = call.scope().word(value.trim_start_matches([' ', '=']))?;
    if value > register.limit() {
        return Err(format!("{register} holds at most {}", register.limit()));
    }
    call.bench
        .change(|machine| register.set(machine.registers_mut(), value));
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
