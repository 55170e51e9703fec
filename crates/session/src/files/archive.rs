//! Zips of discs, tapes, snapshots or loose files, and gzips. Nothing is ever unpacked to the host.

use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ayocpc_basic::Dialect;
use ayocpc_media::amsdos::{self, Header, Name};
use ayocpc_media::{Disc, FileKind, Format};
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::content::{self, Content, Member, Opened};
use super::conversion::{self, left_out};
use crate::text::{plain, shown};

const MAX_MEMBERS: usize = 2000;
/// Unpacked bytes of everything but WAV files.
const MAX_UNPACKED: u64 = 32 << 20;
const MAX_UNPACKED_WAV: u64 = 1024 << 20;
const MAX_PULSES: usize = 40_000_000;

struct Listed {
    index: usize,
    name: String,
    kind: FileKind,
    size: u64,
}

/// The discs of a zip, or else its tapes, cartridges, snapshots or programs, in order.
pub fn read(mut file: impl Read + Seek) -> Result<Vec<Member>> {
    let too_many = format!("the zip holds more than {MAX_MEMBERS} files");
    ensure!(claimed_members(&mut file)? <= MAX_MEMBERS, too_many);
    let zip = ZipArchive::new(BufReader::new(file));
    let mut zip = zip.map_err(|error| anyhow!("the zip is damaged: {error}"))?;
    ensure!(zip.len() <= MAX_MEMBERS, too_many);

    let mut listed = Vec::new();
    let mut first_refusal = None;
    for index in 0..zip.len() {
        match list(&mut zip, index) {
            Ok(found) => listed.extend(found),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    let best = listed.iter().map(|member| member.kind).min();
    listed.retain(|member| Some(member.kind) == best);
    listed.sort_by_cached_key(|member| natural_order(&member.name));
    let only_loose_files = listed.iter().all(|member| member.kind == FileKind::Loose);
    if let Some(refusal) = first_refusal.filter(|_| only_loose_files) {
        return Err(refusal);
    }
    let is_small = |member: &Listed| member.size <= FileKind::Loose.limit();
    let mut notices = Vec::new();
    if only_loose_files && listed.iter().any(is_small) {
        let large = listed.extract_if(.., |member| !is_small(member));
        notices.extend(large.map(|member| left_out(&member.name, "a disc holds only 178K")));
    }
    check_sizes(&listed)?;
    if only_loose_files {
        return read_loose_files(&mut zip, listed, notices);
    }

    let mut members = Vec::new();
    let mut pulses = 0;
    for member in listed {
        let source = zip.by_index(member.index)?.take(member.size + 1);
        let name = member.name;
        let opened =
            content::read(member.kind, &name, source, member.size).with_context(|| name.clone())?;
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

/// The one file in a gzip.
pub fn read_gzip(mut file: impl Read + Seek, path: &Path) -> Result<Member> {
    let mut size = [0; 4];
    let ending = file
        .seek(SeekFrom::End(-4))
        .and_then(|_| file.read_exact(&mut size));
    ending.and_then(|()| file.rewind()).map_err(plain)?;
    let mut source = MultiGzDecoder::new(file).take(MAX_UNPACKED_WAV);
    let start = content::read_signature(&mut source)?;
    let (kind, size) = (FileKind::of(&start)?, u32::from_le_bytes(size).into());
    let name = shown(path.file_stem().unwrap_or_default());
    let opened = content::read(kind, &name, Cursor::new(start).chain(&mut source), size)?;
    ensure!(
        source.limit() > 0,
        "the file unpacks to over {} MB, which is the limit",
        MAX_UNPACKED_WAV >> 20
    );
    Ok(Member { name, opened })
}

/// The count in the end record, read first because the directory of a huge zip is itself huge.
fn claimed_members(file: &mut (impl Read + Seek)) -> Result<usize> {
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
    let kind = content::read_signature(&mut member)
        .and_then(|start| Ok(FileKind::of(&start)?))
        .with_context(|| name.clone())?;
    ensure!(
        !matches!(kind, FileKind::Zip | FileKind::Gzip),
        "{name}: an archive inside a zip is not opened"
    );
    Ok(Some(Listed {
        index,
        name,
        kind,
        size: member.size(),
    }))
}

fn check_sizes(listed: &[Listed]) -> Result<()> {
    let mut total = 0;
    for member in listed {
        member
            .kind
            .check_size(member.size)
            .with_context(|| member.name.clone())?;
        total += member.size;
        let limit = match member.kind {
            FileKind::Wav => MAX_UNPACKED_WAV,
            _ => MAX_UNPACKED,
        };
        let cause = format!("the zip unpacks to over {} MB", limit >> 20);
        ensure!(total <= limit, "{cause}, which is the limit");
    }
    Ok(())
}

/// Sorts "Disc 2" before "Disc 10", and "Game.dsk" before "Game (2).dsk".
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_ascii_lowercase();
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let runs = (stem.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}

/// One program stands alone. Several files that belong together are put on a disc.
fn read_loose_files(
    zip: &mut ZipArchive<impl Read + Seek>,
    listed: Vec<Listed>,
    mut notices: Vec<String>,
) -> Result<Vec<Member>> {
    let mut files = Vec::new();
    for Listed {
        index, name, size, ..
    } in listed
    {
        let bytes = content::read_bytes(FileKind::Loose, zip.by_index(index)?.take(size + 1));
        files.push((bytes.with_context(|| name.clone())?, name));
    }
    let belongs = |(bytes, name): &(Vec<u8>, String)| {
        Header::split(bytes).is_some()
            || Name::nearest(name).extension() == "BAS"
            || content::program(bytes).is_ok()
            || content::raw_cartridge(name, bytes).is_some()
    };
    let (mut programs, others): (Vec<_>, Vec<_>) = files.into_iter().partition(belongs);
    let remarks = ["TXT", "MD", "NFO", "DIZ", "PDF", "PNG", "JPG", "HTM", ""];
    let is_remark = |name: &str| remarks.contains(&&*Name::nearest(name).extension());
    if programs.iter().any(|(_, name)| !is_remark(name)) {
        programs.retain(|(bytes, name)| !is_remark(name) || Header::split(bytes).is_some());
    }
    let (first_bytes, name) = match &programs[..] {
        [] => bail!("the zip holds no CPC disc, tape, snapshot or program"),
        [first, ..] => first.clone(),
    };
    if programs.len() == 1 && others.iter().all(|(_, name)| is_remark(name)) {
        let opened = content::read(FileKind::Loose, &name, Cursor::new(first_bytes), 0)
            .with_context(|| name.clone())?;
        return Ok(vec![Member { name, opened }]);
    }

    let mut disc = Disc::blank(Format::Data);
    programs.sort_by_key(|(_, name)| conversion::priority(&Name::nearest(name)));
    let mut names = Vec::new();
    for (bytes, host_name) in programs.iter().chain(&others) {
        let name = Name::nearest(host_name);
        let mut store = || {
            ensure!(
                !names.contains(&name),
                "another file already has the name {name}"
            );
            let (file, _) = conversion::to_disc(&name, bytes, Dialect::V1_1)?;
            Ok(amsdos::write(&mut disc, &name, &file)?)
        };
        match store() {
            Ok(()) => names.push(name),
            Err(cause) => notices.push(left_out(host_name, cause)),
        }
    }
    ensure!(!names.is_empty(), notices.join("; "));
    let bytes = disc.to_dsk();
    let mut opened = Opened::new(FileKind::Dsk, Content::Disc(disc), bytes);
    opened.notices = notices;
    Ok(vec![Member {
        name: "files.dsk".into(),
        opened,
    }])
}
