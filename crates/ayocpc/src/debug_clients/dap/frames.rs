//! Source files, lines and the call stack, as an editor names them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ayocpc_debug::stack::Place;
use ayocpc_debug::symbols::Line;
use ayocpc_session::text::has_extension;
use serde_json::{Value, json};

use super::reference::reference;
use crate::debug_clients::workbench::Workbench;

pub struct Paths {
    /// An editor can count lines from 0.
    first_line: u32,
    /// It would open a file a second time under any other spelling of its path.
    spellings: HashMap<PathBuf, String>,
}

impl Paths {
    pub fn new(first_line: u32) -> Self {
        let spellings = HashMap::new();
        Self {
            first_line,
            spellings,
        }
    }

    pub fn resolve(&mut self, spelling: &str, bench: &Workbench) -> String {
        let path = bench.cpc.storage.resolve(Path::new(spelling));
        self.spellings.insert(path.clone(), spelling.into());
        path.to_string_lossy().into()
    }

    pub fn line_in(&self, number: u32) -> u32 {
        number.saturating_add(1 - self.first_line)
    }

    pub fn line_out(&self, line: Line) -> u32 {
        line.number.saturating_sub(1 - self.first_line)
    }

    pub fn source(&self, line: Line, bench: &Workbench) -> Value {
        let path = bench.cpc.symbols.lines.path(line);
        let (name, own) = (path.file_name().unwrap_or_default(), path.to_string_lossy());
        // Windows puts this before a path that has been resolved.
        let spelling = (self.spellings.get(path)).map_or(own.trim_start_matches(r"\\?\"), |it| it);
        json!({ "name": name.to_string_lossy(), "path": spelling })
    }

    /// A frame's id is its depth, from 1.
    pub fn stack_trace(&self, arguments: &Value, bench: &Workbench) -> Value {
        let (frames, symbols) = (bench.frames(), &bench.cpc.symbols);
        let count = |key: &str| {
            arguments[key]
                .as_u64()
                .filter(|&it| it > 0)
                .map(|it| it as usize)
        };
        let wanted = (1..).zip(&frames).skip(count("startFrame").unwrap_or(0));
        let listed = wanted
            .take(count("levels").unwrap_or(usize::MAX))
            .map(|(id, frame)| {
                let mut name = frame.title(symbols);
                let mut listed = json!({ "id": id, "line": 0, "column": 0 });
                if let Place::Code(at) | Place::Firmware(at) = frame.place {
                    listed["instructionPointerReference"] = reference(at).into();
                    // The line says where in the routine it is.
                    if let Some((line, (label, _))) = frame.line.zip(symbols.nearest(at)) {
                        let is_c = has_extension(symbols.lines.path(line), &["c", "h"]);
                        let label = label.strip_prefix('_').filter(|_| is_c).unwrap_or(label);
                        name = label.to_owned() + &frame.remarks();
                    }
                }
                match frame.line {
                    Some(line) => {
                        listed["source"] = self.source(line, bench);
                        listed["line"] = self.line_out(line).into();
                        listed["column"] = 1.into();
                    }
                    None if matches!(frame.place, Place::Unknown(_)) => {
                        listed["presentationHint"] = "label".into()
                    }
                    None => listed["presentationHint"] = "subtle".into(),
                }
                listed["name"] = name.into();
                listed
            });
        json!({ "stackFrames": Vec::from_iter(listed), "totalFrames": frames.len() })
    }
}
