//! Telling Amstrad's ROMs by their hashes. The ROMs themselves are not part of the project.

use crate::builtin::ROM_SIZE;

/// The header that AMSDOS puts before a ROM that was saved on a CPC.
const FILE_HEADER: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AmstradRom {
    Os464,
    Basic464,
    Os664,
    Basic664,
    Os6128,
    Basic6128,
    Amsdos,
}

impl AmstradRom {
    pub const ALL: [Self; 7] = [
        Self::Os464,
        Self::Basic464,
        Self::Os664,
        Self::Basic664,
        Self::Os6128,
        Self::Basic6128,
        Self::Amsdos,
    ];

    /// Its usual file name, without the extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Os464 => "os464",
            Self::Basic464 => "basic464",
            Self::Os664 => "os664",
            Self::Basic664 => "basic664",
            Self::Os6128 => "os6128",
            Self::Basic6128 => "basic6128",
            Self::Amsdos => "amsdos",
        }
    }

    fn sha1(self) -> &'static str {
        match self {
            Self::Os464 => "475c8080065a7aa9984daca0415a3d70a5305be2",
            Self::Basic464 => "0e414c79f7d4458c68ddc0fc2fec96b0045fda88",
            Self::Os664 => "285cfd583b69b4a50cd1bf2d0ce2a2eb2e5863ec",
            Self::Basic664 => "471b8068f29e6e9c43723864e220c0b0387f5cbe",
            Self::Os6128 => "732ac62865052d7526a0a1a93f5beb66fa18f67d",
            Self::Basic6128 => "d7d03755099d0aff501fa5fffc9c0b14c0825448",
            Self::Amsdos => "39102c8e9cb55fcc0b9b62098780ed4a3cb6a4bb",
        }
    }
}

/// The ROMs in a file, which may hold several end to end, after a header.
pub fn recognise(file: &[u8]) -> impl Iterator<Item = (AmstradRom, &[u8; ROM_SIZE])> {
    let body = match file.len() % ROM_SIZE {
        FILE_HEADER => &file[FILE_HEADER..],
        _ => file,
    };
    body.as_chunks().0.iter().filter_map(|bytes| {
        let hash = sha1_smol::Sha1::from(bytes).hexdigest();
        let rom = AmstradRom::ALL.into_iter().find(|rom| rom.sha1() == hash)?;
        Some((rom, bytes))
    })
}
