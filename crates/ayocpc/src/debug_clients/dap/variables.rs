//! Registers, chips and variables for an editor, which asks for each level of them by a number.

use ayocpc_debug::registers::Register;
use ayocpc_debug::stack::Place;
use ayocpc_debug::{Location, Prefer, Region, Shown, Value as Worked, basic};
use serde_json::{Value, json};

use super::reference::{location, reference, written};
use super::wire::Outcome;
use crate::debug_clients::workbench::Workbench;
use crate::debug_clients::{chips, views};

/// The lists that have been given a number since the last pause. The first has 1.
#[derive(Default)]
pub struct Tree(Vec<Vec<Shown>>);

fn is_basic(frame: &Value, bench: &Workbench) -> bool {
    let depth = frame.as_u64().unwrap_or(1).saturating_sub(1) as usize;
    (bench.frames().get(depth)).is_some_and(|it| matches!(it.place, Place::Basic(_)))
}

fn word(number: u16) -> String {
    format!("&{number:04X} ({number})")
}

/// A label stands for its address, so what lies there is shown as its part.
pub fn evaluate(text: &str, frame: &Value, bench: &Workbench) -> Result<Shown, String> {
    let prefer = if is_basic(frame, bench) {
        Prefer::Basic
    } else {
        Prefer::Variables
    };
    let (machine, expression) = (bench.machine(), bench.cpc.scope(prefer).parse(text)?);
    let shown = expression.shown(machine, &bench.cpc.symbols.globals)?;
    if shown.bytes.is_some() || !expression.is_word() {
        return Ok(shown);
    }
    let Ok(at) = expression.location(machine) else {
        return Ok(shown);
    };
    let stored = |name: &str, length| Shown {
        bytes: Some((at, length)),
        is_whole_number: true,
        ..Shown::new(name, at.peek_number(machine, length))
    };
    let is_label = expression.is_constant() && bench.cpc.symbols.nearest(at).is_some();
    let value = if is_label {
        format!("{at}, which holds {}", at.peek(machine))
    } else {
        shown.value
    };
    let parts = [stored("byte there", 1), stored("word there", 2)];
    Ok(Shown {
        bytes: Some((at, 1)),
        parts: if is_label { parts.into() } else { Vec::new() },
        ..Shown::new("", value)
    })
}

fn registers(bench: &Workbench) -> Vec<Shown> {
    let cpu = bench.machine().registers();
    let shown = |register: Register| {
        let (name, value) = (register.to_string().to_uppercase(), register.get(cpu));
        match register.limit() {
            u16::MAX => Shown {
                bytes: Some((Location::anywhere(value), 1)),
                ..Shown::new(name, word(value))
            },
            _ => Shown::new(name, format!("&{value:02X} ({value})")),
        }
    };
    let singles = ["a", "b", "c", "d", "e", "h", "l"].map(|name| name.parse().expect("a register"));
    let interrupts = format!(
        "IM {}, {}",
        cpu.interrupt_mode,
        if cpu.iff1 { "EI" } else { "DI" }
    );
    let rest = [
        Shown::new("flags", views::flags(cpu.f)),
        Shown::new("interrupts", interrupts),
        Shown::new("µs", bench.machine().now()),
    ];
    Vec::from_iter((singles.into_iter().chain(Register::pairs()).map(shown)).chain(rest))
}

/// An array is called as it is in talk, and its size goes with its values.
fn basic_variables(bench: &Workbench) -> Vec<Shown> {
    let mut variables = basic::variables(bench.machine());
    for shown in &mut variables {
        if let Some((name, bounds)) = shown.name.clone().split_once('(') {
            (shown.name, shown.value) = (format!("{name}()"), format!("({bounds} {}", shown.value));
        }
    }
    variables
}

fn chips(bench: &Workbench) -> Vec<Shown> {
    let each = chips::each(bench.machine(), "")
        .into_iter()
        .map(|(name, text)| {
            let facts = text.split(['\n', ';']).flat_map(|line| line.split(", "));
            let parts = (1..).zip(facts.map(str::trim).filter(|it| !it.is_empty()));
            Shown {
                parts: parts
                    .map(|(number, it): (u16, _)| Shown::new(number.to_string(), it))
                    .collect(),
                ..Shown::new(name, text.lines().next().unwrap_or_default())
            }
        });
    each.collect()
}

impl Tree {
    fn number(&mut self, list: Vec<Shown>) -> usize {
        self.0.push(list);
        self.0.len()
    }

    fn list(&self, arguments: &Value) -> Result<&[Shown], String> {
        let index = arguments["variablesReference"]
            .as_u64()
            .and_then(|it| it.checked_sub(1));
        let list = index.and_then(|index| self.0.get(index as usize));
        Ok(list.ok_or("those variables are from before the last pause")?)
    }

    fn named(&self, arguments: &Value) -> Result<&Shown, String> {
        let found = (self.list(arguments)?.iter()).find(|it| arguments["name"] == it.name);
        Ok(found.ok_or("there is no such variable")?)
    }

    fn described(&mut self, shown: Shown, key: &str) -> Value {
        let number = if shown.parts.is_empty() {
            0
        } else {
            self.number(shown.parts)
        };
        let mut described = json!({ key: shown.value, "variablesReference": number });
        if let Some((at, _)) = shown.bytes {
            described["memoryReference"] = reference(at).into();
        }
        described
    }

    pub fn result(&mut self, shown: Shown) -> Value {
        self.described(shown, "result")
    }

    /// The language of the frame comes first.
    pub fn scopes(&mut self, arguments: &Value, bench: &Workbench) -> Value {
        let machine = bench.machine();
        let mut scopes = vec![
            ("Globals", bench.cpc.symbols.globals.all(machine)),
            ("Registers", registers(bench)),
            ("Chips", chips(bench)),
        ];
        let place = if is_basic(&arguments["frameId"], bench) {
            0
        } else {
            scopes.len()
        };
        scopes.insert(place, ("BASIC", basic_variables(bench)));
        scopes.retain(|(name, list)| !list.is_empty() || (*name, place) == ("BASIC", 0));
        let scopes = scopes.into_iter().map(|(name, list)| {
            json!({ "name": name, "variablesReference": self.number(list), "expensive": false })
        });
        json!({ "scopes": Vec::from_iter(scopes) })
    }

    pub fn variables(&mut self, arguments: &Value) -> Outcome {
        let listed = self.list(arguments)?.to_vec().into_iter().map(|shown| {
            let name = shown.name.clone();
            let mut described = self.described(shown, "value");
            described["name"] = name.into();
            described
        });
        Ok(json!({ "variables": Vec::from_iter(listed) }))
    }

    pub fn set_variable(&mut self, arguments: &Value, bench: &mut Workbench) -> Outcome {
        let (shown, text) = (
            self.named(arguments)?,
            arguments["value"].as_str().unwrap_or_default(),
        );
        // The editor offers the old value for changing, with its other form in brackets.
        let text = text
            .split_once(" (")
            .filter(|_| text.starts_with('&'))
            .map_or(text, |it| it.0);
        let worked = || {
            bench
                .cpc
                .scope(Prefer::Variables)
                .parse(text)?
                .value(bench.machine())
        };
        let Worked::Number(number) = text.parse().map(Worked::Number).or_else(|_| worked())? else {
            return Err("expected a number".into());
        };
        let value = match (shown.bytes, shown.name.parse::<Register>()) {
            (Some((at, length)), _) if shown.is_whole_number => {
                let bytes = (number as i64).to_le_bytes();
                bench.change(|machine| at.poke_bytes(machine, &bytes[..length.into()]))?;
                number.trunc().to_string()
            }
            (_, Ok(register)) if shown.value.starts_with('&') => {
                let value = number as i64 as u16 & register.limit();
                bench.change(|machine| register.set(machine.registers_mut(), value));
                word(value)
            }
            _ => return Err("only registers and whole numbers can be changed".into()),
        };
        Ok(json!({ "value": value }))
    }

    pub fn data_breakpoint_info(&self, arguments: &Value, bench: &Workbench) -> Outcome {
        let name = arguments["name"].as_str().unwrap_or_default();
        let bytes = match arguments["variablesReference"].as_u64() {
            Some(1..) => self.named(arguments).ok().and_then(|it| it.bytes),
            _ if arguments["asAddress"] == true => Some((location(name, bench)?, 1)),
            _ => evaluate(name, &arguments["frameId"], bench)?.bytes,
        };
        let Some((at, length)) = bytes else {
            return Ok(json!({ "dataId": null, "description": "it is not in memory" }));
        };
        let length = arguments["bytes"]
            .as_u64()
            .map_or(length, |it| it.min(0xFFFF) as u16);
        let last = *Region::of(at, length).addresses.end();
        Ok(json!({
            "dataId": format!("{}..&{last:04X}", written(at)),
            "description": format!("{name} at {at}"),
            "accessTypes": ["read", "write", "readWrite"],
        }))
    }
}
