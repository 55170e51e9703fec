//! An editor's breakpoints. It sends all of a file's, or all of a kind, each time that one changes.

use std::collections::HashMap;

use ayocpc_debug::{HitTest, Prefer, Request as Wish, RequestKind};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frames::Paths;
use super::reference::{location, written};
use super::wire::{Outcome, Request};
use crate::debug_clients::workbench::Workbench;

#[derive(Deserialize)]
struct Arguments {
    #[serde(default)]
    source: Value,
    breakpoints: Option<Vec<Wanted>>,
    /// The older way to give them.
    #[serde(default)]
    lines: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wanted {
    line: u32,
    name: String,
    instruction_reference: String,
    offset: i64,
    data_id: String,
    access_type: String,
    condition: Option<String>,
    hit_condition: Option<String>,
}

/// The debugger's number for each, by the request that set it and the file that it is in.
#[derive(Default)]
pub struct Groups(HashMap<(String, String), Vec<(usize, Wish)>>);

fn unless_blank(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

impl Groups {
    pub fn set(&mut self, request: &Request, paths: &mut Paths, bench: &mut Workbench) -> Outcome {
        let Arguments {
            source,
            breakpoints,
            lines,
        } = request.arguments()?;
        let file = source["path"].as_str().or(source["name"].as_str());
        let file = file.map_or_else(String::new, |path| paths.resolve(path, bench));
        let on_line = |&line: &u32| Wanted {
            line,
            ..Wanted::default()
        };
        let wanted = breakpoints.unwrap_or_else(|| lines.iter().map(on_line).collect());
        let group = self
            .0
            .entry((request.command.clone(), file.clone()))
            .or_default();
        let mut old = std::mem::take(group);
        let mut set = |wanted: Wanted| {
            let (kind, place) = match request.command.as_str() {
                "setBreakpoints" => (
                    RequestKind::Break,
                    format!("{file}:{}", paths.line_in(wanted.line)),
                ),
                "setFunctionBreakpoints" => (RequestKind::Break, wanted.name),
                "setInstructionBreakpoints" => {
                    let at =
                        location(&wanted.instruction_reference, bench)?.plus(wanted.offset as u16);
                    (RequestKind::Break, written(at))
                }
                _ => {
                    let direction = match wanted.access_type.as_str() {
                        "read" => "r",
                        "readWrite" => "rw",
                        _ => "w",
                    };
                    (
                        RequestKind::Watch,
                        format!("{direction} {}", wanted.data_id),
                    )
                }
            };
            let test = unless_blank(wanted.hit_condition).map(|it| it.trim().parse::<HitTest>());
            let wish = Wish {
                kind,
                place,
                condition: unless_blank(wanted.condition),
                prefer: Prefer::Variables,
            };
            let test = test.transpose()?;
            // One that has not changed keeps its count of hits.
            let number = match old.iter().position(|(_, known)| *known == wish) {
                Some(index) => old.swap_remove(index).0,
                None => bench.ask_for(wish.clone())?,
            };
            group.push((number, wish));
            let breakpoint = bench
                .debugger
                .breakpoint(number)
                .ok_or("it has been deleted")?;
            breakpoint.hit_test = test;
            let mut answer = json!({ "id": number, "verified": true });
            if let Some(line) = breakpoint.line {
                answer["line"] = paths.line_out(line).into();
                answer["source"] = paths.source(line, bench);
            }
            Ok::<_, String>(answer)
        };
        let refused = |cause| json!({ "verified": false, "reason": "failed", "message": cause });
        let answers = Vec::from_iter(wanted.into_iter().map(|it| set(it).unwrap_or_else(refused)));
        (old.into_iter()).for_each(|(number, _)| _ = bench.remove(number));
        Ok(json!({ "breakpoints": answers }))
    }

    pub fn reason_for(&self, number: usize) -> &'static str {
        let group = (self.0.iter()).find(|(_, all)| all.iter().any(|it| it.0 == number));
        match group.map(|((command, _), _)| command.as_str()) {
            Some("setFunctionBreakpoints") => "function breakpoint",
            Some("setInstructionBreakpoints") => "instruction breakpoint",
            _ => "breakpoint",
        }
    }
}
