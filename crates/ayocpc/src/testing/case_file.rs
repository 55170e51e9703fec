//! The format of a case file, and the cases that it stands for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use ayocpc_cpc::{AddOn, CrtcType, Model};
use ayocpc_driver::Layout;
use ayocpc_host::HostFiles;
use ayocpc_session::roms::Firmware;
use ayocpc_session::steps::Step;
use ayocpc_session::steps::values::{List, Seconds, Value};
use ayocpc_session::storage::Storage;
use ayocpc_session::{MachineChoice, Setup, Start};
use serde::Deserialize;
use toml::Spanned;

const VERSION: u32 = 1;
const MAX_FILE: usize = 4 << 20;
const DEFAULT_TIMEOUT: f64 = 120.0;

#[derive(Deserialize)]
struct Header {
    version: Spanned<u32>,
}

/// The top of a file, or one `[[case]]`, which takes what it leaves out from the top.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    media: Option<List<PathBuf>>,
    symbols: Option<List<PathBuf>>,
    model: Option<List<Model>>,
    crtc: Option<List<CrtcType>>,
    firmware: Option<List<Firmware>>,
    keyboard: Option<Value<Layout>>,
    ram: Option<u16>,
    add_ons: Option<List<AddOn>>,
    autorun: Option<bool>,
    run: Option<String>,
    timeout: Option<Value<Seconds>>,
    #[serde(default)]
    steps: Vec<Spanned<Step>>,
    #[serde(default)]
    case: Vec<Spanned<Table>>,
}

pub struct WrittenStep {
    pub line: usize,
    /// The first line of it, as it was written.
    pub source: String,
    pub step: Step,
}

/// Some steps on one machine.
pub struct Case {
    pub name: String,
    pub file: PathBuf,
    pub setup: Setup,
    pub timeout: f64,
    pub steps: Arc<[WrittenStep]>,
}

impl Case {
    /// Paths are written from here.
    pub fn folder(&self) -> PathBuf {
        self.file.with_file_name("")
    }

    /// The files that it reads and does not write.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let loaded = self.steps.iter().filter_map(|written| written.step.input());
        let loaded = loaded.map(|file| self.folder().join(file));
        self.setup.inputs().into_iter().chain(loaded).collect()
    }
}

struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    line_starts: Vec<usize>,
}

impl Source<'_> {
    fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), self.line(offset))
    }

    fn step(&self, step: &Spanned<Step>) -> WrittenStep {
        let written = self.text.get(step.span()).unwrap_or_default();
        WrittenStep {
            line: self.line(step.span().start),
            source: written.lines().next().unwrap_or_default().to_owned(),
            step: step.get_ref().clone(),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<Case>> {
    let text = &HostFiles::USUAL.read_text(path, MAX_FILE)?;
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset + 1);
    let line_starts = [0].into_iter().chain(line_ends).collect();
    let source = Source {
        path,
        text,
        line_starts,
    };
    // A later version's keys would only look like mistakes.
    if let Ok(Header { version }) = toml::from_str(text) {
        let place = source.place(version.span().start);
        ensure!(
            *version.get_ref() <= VERSION,
            "{place}: this file needs a later ayocpc"
        );
    }
    let top: Table = toml::from_str(text).map_err(|error| {
        let place = source.place(error.span().map_or(0, |span| span.start));
        anyhow!("{place}: {}", error.message().trim_end())
    })?;
    let stem = path.with_extension("").to_string_lossy().replace('\\', "/");
    if top.case.is_empty() {
        let place = source.place(0);
        ensure!(!top.steps.is_empty(), "{place}: there are no steps");
        let name = (top.name.as_ref()).map_or(stem.clone(), |name| format!("{stem}::{name}"));
        return Ok(expand(&source, &name, &[&top]));
    }
    let mut cases = Vec::new();
    for (number, case) in (1..).zip(&top.case) {
        let (place, case) = (source.place(case.span().start), case.get_ref());
        ensure!(!case.steps.is_empty(), "{place}: the case has no steps");
        ensure!(case.case.is_empty(), "{place}: a case cannot hold cases");
        let name = case.name.clone().unwrap_or_else(|| number.to_string());
        let name = format!("{stem}::{name}");
        cases.extend(expand(&source, &name, &[&top, case]));
    }
    Ok(cases)
}

/// Later tables override earlier ones, and their steps follow.
fn expand(source: &Source, name: &str, tables: &[&Table]) -> Vec<Case> {
    fn last<T: Clone>(tables: &[&Table], field: impl Fn(&Table) -> &Option<T>) -> Option<T> {
        tables.iter().rev().find_map(|table| field(table).clone())
    }
    /// Each value, with its part of the case's name if there are several.
    fn axis<T: PartialEq>(
        list: Option<List<T>>,
        label: fn(&T) -> String,
    ) -> Vec<(Option<T>, Option<String>)> {
        let Some(List(written)) = list else {
            return vec![(None, None)];
        };
        let mut values = Vec::new();
        for value in written {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        let several = values.len() > 1;
        let labels: Vec<_> = values.iter().map(|v| several.then(|| label(v))).collect();
        values.into_iter().map(Some).zip(labels).collect()
    }
    let paths = |list: Option<List<PathBuf>>| -> Vec<PathBuf> {
        let paths = list.into_iter().flat_map(|List(paths)| paths);
        paths
            .map(|path| source.path.with_file_name("").join(path))
            .collect()
    };
    let files = paths(last(tables, |table| &table.media));
    let steps = tables.iter().flat_map(|table| &table.steps);
    let steps: Arc<[WrittenStep]> = steps.map(|step| source.step(step)).collect();
    let starts_itself = steps.iter().any(|s| matches!(s.step, Step::Autocmd(_)));
    let autorun = last(tables, |table| &table.autorun) != Some(false) && !starts_itself;
    let setup = Setup {
        start: Start::new(
            autorun && !files.is_empty(),
            last(tables, |table| &table.run),
        ),
        files: Some(files),
        symbols: paths(last(tables, |table| &table.symbols)),
        ..Setup::default()
    };
    let timeout = last(tables, |table| &table.timeout).map_or(DEFAULT_TIMEOUT, |time| time.0.0);

    let mut cases = Vec::new();
    for (model, first) in axis(last(tables, |table| &table.model), Model::to_string) {
        for (crtc, second) in axis(last(tables, |t| &t.crtc), |c| format!("crtc{}", c.number())) {
            for (firmware, third) in axis(last(tables, |t| &t.firmware), |f| f.name().into()) {
                let labels = [&first, &second, &third].into_iter().flatten();
                let labels: Vec<&str> = labels.map(String::as_str).collect();
                let machine = MachineChoice {
                    model,
                    crtc,
                    // A result must not hang on which ROMs a machine happens to have.
                    firmware: firmware.or(Some(Firmware::Builtin)),
                    keyboard: last(tables, |table| &table.keyboard).map(|layout| layout.0),
                    ram_kb: last(tables, |table| &table.ram),
                    add_ons: last(tables, |table| &table.add_ons)
                        .map(|it| it.0.into_iter().collect()),
                    ..MachineChoice::default()
                };
                cases.push(Case {
                    name: match labels.is_empty() {
                        true => name.to_owned(),
                        false => format!("{name} [{}]", labels.join(" ")),
                    },
                    file: source.path.to_owned(),
                    setup: Setup {
                        machine,
                        ..setup.clone()
                    },
                    timeout,
                    steps: Arc::clone(&steps),
                });
            }
        }
    }
    cases
}
