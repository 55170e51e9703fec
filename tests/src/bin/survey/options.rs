//! The command line.

use std::path::PathBuf;

use clap::Parser;

const EXTENSIONS: &str = "dsk,cdt,tzx,csw,wav,sna,zip,bas,ipf,hfe,cpr";

/// Starts every CPC file in the folders, and writes survey.tsv and contact sheets.
/// The files are not changed. Fails if one crashes or hangs the program, or is not read whole.
#[derive(Parser)]
pub struct Options {
    /// Folders to search, or single files
    #[arg(required = true)]
    pub folders: Vec<PathBuf>,
    /// Where the results go
    #[arg(long, default_value = "target/survey")]
    pub out: PathBuf,
    /// The extensions to look for
    #[arg(long, value_delimiter = ',', default_value = EXTENSIONS)]
    pub only: Vec<String>,
    /// Emulated seconds to give a disc; a snapshot or a listing gets a tenth
    #[arg(long, default_value_t = 40.0)]
    pub seconds: f64,
    /// The most emulated seconds to give a tape; a shorter one is played to its end
    #[arg(long, default_value_t = 900.0)]
    pub tape_seconds: f64,
    /// More options for ayocpc, such as --firmware builtin
    #[arg(last = true)]
    pub extra: Vec<String>,
}
