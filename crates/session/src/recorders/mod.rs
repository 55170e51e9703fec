//! Recording what the machine puts out: its sound, picture and text, and what its CPU does.

mod animation;
mod palette;
mod recording;
mod wav;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use ayocpc_debug::symbols::Symbols;
use ayocpc_debug::{Counts, Coverage, Observers, Prefer, Profile, Region, Scope, Trace};
use ayocpc_driver::Driver;

use self::animation::Animation;
use self::recording::Recording;
use self::wav::Wav;
use crate::overwriting::Kind;
use crate::storage::{Sink, Storage};

/// The files to record to. For the printer and the transcript, `-` is the front end's output.
#[derive(Clone, Default)]
pub struct Recordings {
    pub wav: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub printer: Option<PathBuf>,
    pub transcript: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    /// The addresses to trace, as `FROM..TO`.
    pub trace_range: Option<String>,
    pub profile: Option<PathBuf>,
    /// The address at which the profile begins.
    pub profile_from: Option<String>,
    pub coverage: Option<PathBuf>,
    /// Lines are counted even with no file for them, for [`Recorders::coverage`].
    pub counts_lines: bool,
}

impl Recordings {
    /// Each file that they write.
    pub(crate) fn files(&self) -> Vec<(PathBuf, Kind)> {
        let unless_output = |path: &Option<PathBuf>| path.clone().filter(|path| path != "-");
        let named = [
            (self.wav.clone(), Kind::Sound),
            (self.gif.clone(), Kind::Animation),
            (unless_output(&self.printer), Kind::Printout),
            (unless_output(&self.transcript), Kind::Printout),
            (self.trace.clone(), Kind::Trace),
            (self.profile.clone(), Kind::Profile),
            (self.profile.as_deref().map(folded_path), Kind::Text),
            (self.coverage.clone(), Kind::Coverage),
        ];
        let files = named.into_iter();
        Vec::from_iter(files.filter_map(|(path, kind)| Some((path?, kind))))
    }
}

pub const NO_LINES: &str = "--coverage needs source lines: a BASIC listing, or among the symbols \
     the output of rasm -map, an SLD file or a CDB file";

/// Where a profile's stacks go.
fn folded_path(profile: &Path) -> PathBuf {
    profile.with_added_extension("folded")
}

/// Where the printer's bytes go, or the transcript's.
#[derive(Default)]
pub(crate) struct ByteStream {
    file: Recording<Box<dyn Sink>>,
    is_output: bool,
    /// All of them so far, if a step is going to ask.
    pub kept: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Recorders {
    pub wav: Recording<Wav>,
    pub gif: Recording<Animation<Box<dyn Sink>>>,
    pub(crate) printer: ByteStream,
    pub(crate) transcript: ByteStream,
    /// The sound so far, while a step is listening.
    pub(crate) heard: Option<Vec<i16>>,
    /// CPC characters on their way to the front end's output.
    pub(crate) output: Vec<u8>,
    trace: Recording<Box<dyn Sink>>,
    profile: Option<PathBuf>,
    coverage: Option<PathBuf>,
}

impl Recorders {
    /// Begins those of the sound, the picture and the text.
    pub(crate) fn start(
        &mut self,
        wanted: &Recordings,
        storage: &dyn Storage,
        driver: &mut Driver,
    ) -> Result<()> {
        if let Some(path) = &wanted.gif {
            self.gif = Recording::start(storage, path, Kind::Animation, Animation::new)?;
            driver.set_picture_wanted(true);
        }
        if let Some(path) = &wanted.wav {
            self.wav = Recording::start(storage, path, Kind::Sound, Wav::new)?;
            driver.start_sound();
        }
        let streams = [&mut self.printer, &mut self.transcript];
        for (stream, path) in streams
            .into_iter()
            .zip([&wanted.printer, &wanted.transcript])
        {
            match path {
                Some(path) if path == Path::new("-") => stream.is_output = true,
                Some(path) => stream.file = Recording::start(storage, path, Kind::Printout, Ok)?,
                None => {}
            }
        }
        if wanted.transcript.is_some() || self.transcript.kept.is_some() {
            driver.start_transcript();
        }
        Ok(())
    }

    /// Begins the trace, the profile and the coverage, which leave the boot out.
    pub(crate) fn observe(
        &mut self,
        wanted: &Recordings,
        symbols: &Symbols,
        storage: &dyn Storage,
        driver: &mut Driver,
    ) -> Result<()> {
        let scope = Scope {
            symbols,
            machine: driver.machine(),
            prefer: Prefer::Symbols,
        };
        let region =
            (wanted.trace_range.as_deref()).map_or(Ok(Region::EVERYWHERE), |it| scope.region(it));
        let region = region.map_err(|cause| anyhow!("--trace-range: {cause}"))?;
        let start = wanted.profile_from.as_deref().map(|it| scope.location(it));
        let start = (start.transpose()).map_err(|cause| anyhow!("--profile-from: {cause}"))?;
        if let Some(path) = &wanted.trace {
            self.trace = Recording::start(storage, path, Kind::Trace, Ok)?;
            let text = String::new();
            Observers::added_to(driver).trace = Some(Trace { region, text });
        }
        if let Some(path) = &wanted.profile {
            // Better to find out now than after the run that it cannot be written.
            storage.write_as(self.profile.insert(path.clone()), Kind::Profile, b"")?;
            Observers::added_to(driver).profile = Some(Profile::new(start));
        }
        if let Some(path) = &wanted.coverage {
            ensure!(!symbols.lines.is_empty(), NO_LINES);
            storage.write_as(self.coverage.insert(path.clone()), Kind::Coverage, b"")?;
        }
        if wanted.coverage.is_some() || wanted.counts_lines && !symbols.lines.is_empty() {
            Observers::added_to(driver).counts = Some(Counts::default());
        }
        if let Some(observers) = Observers::of(driver) {
            observers.symbols = symbols.clone();
        }
        Ok(())
    }

    pub fn coverage(driver: &mut Driver) -> Option<Coverage> {
        let observers = Observers::of(driver)?;
        Some(
            observers
                .counts
                .as_ref()?
                .coverage(&observers.symbols.lines),
        )
    }

    /// Stores all but the picture that the machine has put out since the last call.
    pub(crate) fn record(&mut self, driver: &mut Driver) -> Result<()> {
        let printed = driver.machine_mut().peripherals_mut().take_printed();
        let streams = [&mut self.printer, &mut self.transcript].into_iter();
        for (stream, bytes) in streams.zip([printed, driver.take_transcript()]) {
            self.output
                .extend(bytes.iter().filter(|_| stream.is_output));
            stream.kept.iter_mut().for_each(|kept| kept.extend(&bytes));
            stream.file.add(|file| Ok(file.write_all(&bytes)?))?;
        }
        if let Some(Observers {
            trace: Some(trace), ..
        }) = Observers::of(driver)
        {
            let text = std::mem::take(&mut trace.text);
            self.trace
                .add(|file| Ok(file.write_all(text.as_bytes())?))?;
        }
        if self.wav.path().is_none() && self.heard.is_none() {
            driver.stop_sound();
            return Ok(());
        }
        let mut samples = Vec::new();
        driver.drain_samples(&mut samples);
        self.heard
            .iter_mut()
            .for_each(|heard| heard.extend(&samples));
        self.wav.add(|wav| wav.add(&samples))
    }

    pub(crate) fn end_frame(&mut self, driver: &mut Driver) -> Result<()> {
        self.record(driver)?;
        self.gif.add(|gif| gif.add_frame(driver.machine().pixels()))
    }

    pub fn finish_wav(&mut self) -> Result<()> {
        self.wav.finish(Wav::finish)
    }

    pub fn finish_gif(&mut self, driver: &mut Driver) -> Result<()> {
        self.gif.finish(|mut gif| {
            if gif.is_empty() {
                gif.add_frame(driver.finish_picture())?;
            }
            gif.finish()
        })
    }

    pub(crate) fn write_reports(&self, storage: &dyn Storage, driver: &mut Driver) -> Result<()> {
        if let Some((path, observers)) = self.profile.as_ref().zip(Observers::of(driver))
            && let (Some(profile), symbols) = (&observers.profile, &observers.symbols)
        {
            storage.write(path, profile.table(symbols).as_bytes())?;
            storage.write(&folded_path(path), profile.folded(symbols).as_bytes())?;
        }
        if let Some((path, coverage)) = self.coverage.as_ref().zip(Self::coverage(driver)) {
            storage.write(path, coverage.to_lcov().as_bytes())?;
        }
        Ok(())
    }
}
