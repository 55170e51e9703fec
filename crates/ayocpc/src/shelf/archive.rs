//! Zips of discs, tapes, snapshots or loose files. Nothing is ever unpacked to the host.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ayocpc_basic::Dialect;
use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Disc, Format as DiscFormat};
use zip::ZipArchive;

use super::content::{self, Content, Format, MEGABYTE, Opened};
use super::{host_files, shown};

const MAX_MEMBERS: usize = 2000;
/// Unpacked bytes of everything but WAV files.
const MAX_UNPACKED: u64 = 32 * MEGABYTE;
const MAX_UNPACKED_WAV: u64 = 1024 * MEGABYTE;
const MAX_PULSES: usize = 40_000_000;

/// A usable file in a zip.
pub struct Member {
    /// Without its folders, and safe to print.
    pub name: String,
    pub opened: Opened,
}

struct Listed {
    index: usize,
    name: String,
    format: Format,
    size: u64,
}

/// The discs of a zip, or else its tapes, or else its snapshots, or else its programs, in order.
pub fn read(mut file: File) -> Result<Vec<Member>> {
    ensure!(
        claimed_members(&mut file)? <= MAX_MEMBERS,
        "the zip holds more than {MAX_MEMBERS} files"
    );
    let mut zip = ZipArchive::new(BufReader::new(file))
        .map_err(|error| anyhow!("the zip is damaged: {error}"))?;
    ensure!(
        zip.len() <= MAX_MEMBERS,
        "the zip holds more than {MAX_MEMBERS} files"
    );

    let mut listed = Vec::new();
    let mut first_refusal = None;
    for index in 0..zip.len() {
        match list(&mut zip, index) {
            Ok(found) => listed.extend(found),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    let best = listed.iter().map(|member| preference(member.format)).min();
    listed.retain(|member| Some(preference(member.format)) == best);
    listed.sort_by_cached_key(|member| natural_order(&member.name));
    let only_loose_files = listed.iter().all(|member| member.format == Format::Loose);
    if let Some(refusal) = first_refusal.filter(|_| only_loose_files) {
        return Err(refusal);
    }
    if only_loose_files
        && listed
            .iter()
            .any(|member| member.size <= Format::Loose.limit())
    {
        listed.retain(|member| member.size <= Format::Loose.limit());
    }
    check_sizes(&listed)?;
    if only_loose_files {
        return read_loose_files(&mut zip, listed);
    }

    let mut members = Vec::new();
    let mut pulses = 0;
    for Listed {
        index,
        name,
        format,
        size,
    } in listed
    {
        let opened = content::read(format, zip.by_index(index)?.take(size + 1), size)
            .with_context(|| name.clone())?;
        if let Content::Tape(tape) = &opened.content {
            pulses += tape.pulse_count();
            ensure!(
                pulses <= MAX_PULSES,
                "the zip's tapes are too long together; unpack it"
            );
        }
        members.push(Member { name, opened });
    }
    Ok(members)
}

/// The count in the end record, read first because the directory of a huge zip is itself huge.
fn claimed_members(file: &mut File) -> Result<usize> {
    const END_RECORD: &[u8] = b"PK\x05\x06";
    const LONGEST_END: u64 = 22 + 0xFFFF;
    let length = file.seek(SeekFrom::End(0))?;
    file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_END)))?;
    let mut end = Vec::new();
    file.take(LONGEST_END).read_to_end(&mut end)?;
    let record = end
        .windows(12)
        .rfind(|window| window.starts_with(END_RECORD));
    let record = record.context("the zip is cut short")?;
    Ok(u16::from_le_bytes([record[10], record[11]]).into())
}

fn list(zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> Result<Option<Listed>> {
    let mut member = zip
        .by_index(index)
        .map_err(|error| anyhow!("the zip cannot be read: {error}"))?;
    let path = String::from_utf8_lossy(member.name_raw()).into_owned();
    let name = shown(path.rsplit(['/', '\\']).next().unwrap_or_default());
    // A Mac adds a hidden twin of each file.
    if name.is_empty() || name.starts_with('.') {
        return Ok(None);
    }
    let format = content::read_signature(&mut member)
        .and_then(|start| Format::of(&start))
        .with_context(|| name.clone())?;
    ensure!(
        format != Format::Zip,
        "{name}: a zip inside a zip is not opened"
    );
    Ok(Some(Listed {
        index,
        name,
        format,
        size: member.size(),
    }))
}

fn preference(format: Format) -> u8 {
    match format {
        Format::Dsk => 0,
        Format::Cdt => 1,
        Format::Csw => 2,
        Format::Sna => 3,
        Format::Wav => 4,
        Format::Zip | Format::Loose => 5,
    }
}

fn check_sizes(listed: &[Listed]) -> Result<()> {
    let mut total = 0;
    for member in listed {
        member
            .format
            .check_size(member.size)
            .with_context(|| member.name.clone())?;
        total += member.size;
        let limit = if member.format == Format::Wav {
            MAX_UNPACKED_WAV
        } else {
            MAX_UNPACKED
        };
        ensure!(
            total <= limit,
            "the zip unpacks to over {} MB, which is the limit",
            limit / MEGABYTE
        );
    }
    Ok(())
}

/// Sorts "Disc 2" before "Disc 10", and "Game.dsk" before "Game (2).dsk".
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let stem = name
        .rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .to_ascii_lowercase();
    let runs = stem
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}

/// One program stands alone. Several files that belong together are put on a disc.
fn read_loose_files(
    zip: &mut ZipArchive<impl Read + Seek>,
    listed: Vec<Listed>,
) -> Result<Vec<Member>> {
    let mut files = Vec::new();
    for Listed {
        index, name, size, ..
    } in listed
    {
        let bytes = content::read_bytes(Format::Loose, zip.by_index(index)?.take(size + 1));
        files.push((bytes.with_context(|| name.clone())?, name));
    }
    let belongs = |(bytes, name): &(Vec<u8>, String)| {
        Header::split(bytes).is_some()
            || Name::nearest(name).extension() == "BAS"
            || content::program(bytes).is_ok()
    };
    let (mut programs, others): (Vec<_>, Vec<_>) = files.into_iter().partition(belongs);
    let is_remark = |name: &str| {
        matches!(
            &*Name::nearest(name).extension(),
            "TXT" | "MD" | "NFO" | "DIZ" | "PDF" | "PNG" | "JPG" | "HTM" | ""
        )
    };
    if programs.iter().any(|(_, name)| !is_remark(name)) {
        programs.retain(|(bytes, name)| !is_remark(name) || Header::split(bytes).is_some());
    }
    let (first_bytes, name) = match &programs[..] {
        [] => bail!("the zip holds no CPC disc, tape, snapshot or program"),
        [first, ..] => first.clone(),
    };
    if programs.len() == 1 && others.iter().all(|(_, name)| is_remark(name)) {
        let opened = content::read(Format::Loose, Cursor::new(first_bytes), 0)
            .with_context(|| name.clone())?;
        return Ok(vec![Member { name, opened }]);
    }

    let mut disc = Disc::blank(DiscFormat::Data);
    for (index, (bytes, host_name)) in programs.iter().chain(&others).enumerate() {
        let name = Name::nearest(host_name);
        let stored = host_files::to_disc(&name, bytes, Dialect::V1_1)
            .and_then(|(file, _)| Ok(amsdos::write(&mut disc, &name, &file)?));
        // Data and manuals are taken as far as they fit.
        if index < programs.len() {
            stored.with_context(|| host_name.clone())?;
        }
    }
    let opened = Opened {
        format: Format::Dsk,
        bytes: disc.to_dsk(),
        content: Content::Disc(disc),
    };
    Ok(vec![Member {
        name: "files.dsk".into(),
        opened,
    }])
}
