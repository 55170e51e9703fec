//! The flags of a run, and the set-up that they stand for.

mod machine;
mod steps;
#[cfg(feature = "desktop")]
mod window;

use std::path::PathBuf;
use std::rc::Rc;

use ayocpc_host::HostFiles;
use ayocpc_session::steps::{Goldens, Script};
use ayocpc_session::{Recordings, Session, Setup, Start, Writes, notation};

pub use self::machine::MachineOptions;
use self::steps::Steps;

#[derive(clap::Args)]
pub struct Launch {
    /// A disc, tape, snapshot, saved state, listing, AMSDOS file, zip or folder. A second disc goes to drive B
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Insert the media and start nothing
    #[arg(long)]
    no_autorun: bool,
    /// Start this program from the disc or tape, or this command, such as '|CPM'
    #[arg(
        long,
        value_name = "NAME",
        allow_hyphen_values = true,
        conflicts_with = "no_autorun"
    )]
    run: Option<String>,
    /// Keep disc and tape writes in memory, leaving the files as they are
    #[arg(long)]
    discard_writes: bool,
    /// No window, sound device or host input; unthrottled; ends after the last step
    #[arg(long)]
    pub headless: bool,
    /// Limit for each step that waits for something, in emulated seconds
    #[arg(long, value_name = "S", default_value = "120", value_parser = notation::seconds)]
    timeout: f64,

    #[command(flatten, next_help_heading = "Machine")]
    machine: MachineOptions,
    /// Carry on from a state saved by --save-state or in a slot, with its own model, ROMs and media
    #[arg(long, value_name = "F")]
    load_state: Option<PathBuf>,

    /// Record the sound
    #[arg(long, value_name = "F", help_heading = "Recording")]
    wav: Option<PathBuf>,
    /// Record the printer port (- is standard output)
    #[arg(long, value_name = "F", help_heading = "Recording")]
    printer: Option<PathBuf>,
    /// Record each byte sent to TXT OUTPUT, &BB5A (- is standard output)
    #[arg(long, value_name = "F", help_heading = "Recording")]
    transcript: Option<PathBuf>,
    /// Record the picture as an animated GIF
    #[arg(long, value_name = "F", help_heading = "Recording")]
    gif: Option<PathBuf>,

    #[cfg(feature = "desktop")]
    #[command(flatten, next_help_heading = "Window")]
    pub window: window::Options,

    /// Pause after booting, and take debugger commands from standard input
    #[arg(long, help_heading = "Developing")]
    pub debug: bool,
    /// Serve the GDB remote protocol on 127.0.0.1, paused until a client attaches (0: any port)
    #[arg(long, value_name = "PORT", help_heading = "Developing")]
    pub gdb: Option<u16>,
    /// Start the program again in the window whenever its files are rebuilt
    #[arg(long, conflicts_with = "headless", help_heading = "Developing")]
    pub watch: bool,
    /// Run headless, and take steps as lines of JSON from standard input
    #[arg(long, conflicts_with_all = ["debug", "gdb", "watch"], help_heading = "Developing")]
    pub control: bool,
    #[command(flatten, next_help_heading = "Developing")]
    developing: Developing,
    #[command(flatten)]
    steps: Steps,
}

#[derive(clap::Args)]
struct Developing {
    /// Symbols or source lines from rasm, sjasmplus, pasmo or SDCC, or a BASIC listing; may be repeated
    #[arg(short, long, visible_alias = "sym_file", value_name = "F")]
    symbols: Vec<PathBuf>,
    /// Log each instruction with the registers
    #[arg(long, value_name = "F")]
    trace: Option<PathBuf>,
    /// Log only the instructions at these addresses, such as 0x4000..0x40FF or draw..draw_end
    #[arg(long, value_name = "FROM..TO", requires = "trace")]
    trace_range: Option<String>,
    /// Write the microseconds per symbol or BASIC line to F, and folded stacks to F.folded
    #[arg(long, value_name = "F")]
    profile: Option<PathBuf>,
    /// Leave out of the profile all that comes before the CPU gets there
    #[arg(long, value_name = "ADDRESS", requires = "profile")]
    profile_from: Option<String>,
    /// Write how often each line of source has run, as LCOV
    #[arg(long, value_name = "F")]
    coverage: Option<PathBuf>,
    /// Put the bytes of F in memory once the machine has booted, and run them
    #[arg(short, long, value_name = "F")]
    inject: Option<PathBuf>,
    /// Where --inject puts them, default &6000
    #[arg(short, long, value_name = "ADDRESS", value_parser = notation::address, requires = "inject")]
    offset: Option<u16>,
    /// Store the pictures that --expect-picture sees as the golden ones
    #[arg(long)]
    bless: bool,
}

impl Launch {
    pub fn session(&self) -> Session {
        let writes = Writes {
            discarded: self.discard_writes,
            copied: !self.headless && !self.control,
        };
        let script = Script {
            steps: self.steps.list.clone(),
            timeout: self.timeout,
            case_folder: None,
            goldens: Goldens::new(self.developing.bless).into(),
        };
        Session::new(Rc::new(HostFiles::USUAL), writes, script)
    }

    pub fn setup(&self) -> Setup {
        let developing = &self.developing;
        let starts_itself = self.steps.has_autocmd || developing.inject.is_some();
        let offset = developing.offset.unwrap_or(0x6000);
        Setup {
            machine: self.machine.choice(),
            files: Some(self.files.clone()),
            state: self.load_state.clone(),
            start: Start::new(!self.no_autorun && !starts_itself, self.run.clone()),
            inject: developing.inject.clone().map(|path| (path, offset)),
            symbols: developing.symbols.clone(),
            recordings: Recordings {
                wav: self.wav.clone(),
                gif: self.gif.clone(),
                printer: self.printer.clone(),
                transcript: self.transcript.clone(),
                trace: developing.trace.clone(),
                trace_range: developing.trace_range.clone(),
                profile: developing.profile.clone(),
                profile_from: developing.profile_from.clone(),
                coverage: developing.coverage.clone(),
                counts_lines: false,
            },
        }
    }
}
