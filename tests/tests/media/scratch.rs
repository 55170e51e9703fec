//! A folder to run the program in, and files to give it.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use ayocpc_basic::{Dialect, Listing};
use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Baud, Disc, Format, Tape};
use ayocpc_tests::{Firmware, program_at};
use tempfile::TempDir;

pub struct Scratch {
    folder: TempDir,
    firmware: Firmware,
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self {
            code: output.status.code(),
            stdout,
            stderr,
        }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// One line that names the file and the cause, and exit status 2.
    #[track_caller]
    pub fn refused(self, file: &str, cause: &str) {
        assert_eq!(
            (self.code, self.stderr.lines().count()),
            (Some(2), 1),
            "{self:?}"
        );
        assert!(
            self.stderr.contains(file) && self.stderr.contains(cause),
            "{self:?}"
        );
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self::with(Firmware::Builtin)
    }

    pub fn with(firmware: Firmware) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            firmware,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn make_read_only(&self, name: &str) {
        let mut permissions = fs::metadata(self.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn files_on(&self, image: &str) -> Vec<String> {
        let catalogue = amsdos::catalogue(&Disc::from_dsk(&self.read(image)).unwrap()).unwrap();
        let mut names: Vec<String> = catalogue
            .files
            .iter()
            .map(|file| file.name.to_string())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = program_at(&self.path("home"));
        command.current_dir(self.folder.path()).args(arguments);
        command
    }

    pub fn headless(&self, arguments: &[&str]) -> Command {
        let firmware = match self.firmware {
            Firmware::Amstrad => "amstrad",
            Firmware::Builtin => "builtin",
        };
        self.command(&[&["--headless", "--firmware", firmware], arguments].concat())
    }

    /// Runs a subcommand, whose arguments have no spaces.
    pub fn tool(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(&line.split(' ').collect::<Vec<_>>()))
    }

    /// Runs the emulator, which must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.headless(arguments)).succeeded()
    }
}

/// The same command, after a line of shell that sets limits.
#[cfg(unix)]
pub fn limited(limits: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{limits}; exec \"$@\""), "sh"])
        .arg(command.get_program())
        .args(command.get_args());
    shell.current_dir(command.get_current_dir().unwrap());
    shell.envs(
        command
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    shell
}

pub fn tokens(text: &str) -> Vec<u8> {
    Listing::from_text(text.as_bytes())
        .unwrap()
        .tokenise(Dialect::V1_0)
        .unwrap()
}

pub fn basic(text: &str) -> Vec<u8> {
    Header::BASIC.wrap(&Name::nearest("x"), &tokens(text))
}

/// Machine code for `address` that prints `text` and then idles.
pub fn printing_code(address: u16, text: &str) -> Vec<u8> {
    let [low, high] = (address + 13).to_le_bytes();
    // LD HL,text; loop: LD A,(HL); OR A; JR Z,$; CALL TXT OUTPUT; INC HL; JR loop
    [
        &[
            0x21, low, high, 0x7E, 0xB7, 0x28, 0xFE, 0xCD, 0x5A, 0xBB, 0x23, 0x18, 0xF6,
        ][..],
        text.as_bytes(),
        &[0],
    ]
    .concat()
}

pub fn binary(text: &str) -> Vec<u8> {
    Header::binary(0x4000, 0x4000).wrap(&Name::nearest("x"), &printing_code(0x4000, text))
}

pub fn data() -> Vec<u8> {
    Header::binary(0x4000, 0).wrap(&Name::nearest("x"), &[7; 3000])
}

pub fn disc_of(format: Format, files: &[(&str, Vec<u8>)]) -> Disc {
    let mut disc = Disc::blank(format);
    for (name, file) in files {
        amsdos::write(&mut disc, &name.parse().unwrap(), file).unwrap();
    }
    disc
}

pub fn dsk(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    disc_of(Format::Data, files).to_dsk()
}

/// The 32 bytes of a directory entry on a disc in the data format.
pub fn directory_entry(disc: &mut Disc, index: usize) -> &mut [u8] {
    &mut disc.track_mut(0, 0).sectors[0].data[32 * index..][..32]
}

pub fn tape(programs: &[(&str, &str)]) -> Tape {
    let mut tape = Tape::default();
    for (name, text) in programs {
        tape.append_file(name, Header::BASIC, &tokens(text), Baud::Fast)
            .unwrap();
    }
    tape
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
