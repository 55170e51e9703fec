//! Telling Amstrad's ROMs by their hashes. The ROMs themselves are not part of the project.

use crate::builtin::ROM_SIZE;

/// The header that AMSDOS puts before a ROM that was saved on a CPC.
const FILE_HEADER: usize = 128;
const CARTRIDGE_SIZE: usize = 8 * ROM_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AmstradRom {
    Os464,
    Basic464,
    Os664,
    Basic664,
    Os6128,
    Basic6128,
    Amsdos,
    Os464French,
    Basic464French,
    Os6128French,
    Basic6128French,
    Os464Spanish,
    Os6128Spanish,
    Basic6128Spanish,
    Os464Danish,
    Basic464Danish,
    Os6128Danish,
    /// The system cartridges of the Plus range, which have eight pages each.
    Cartridge,
    CartridgeFrench,
}

impl AmstradRom {
    pub const ENGLISH: [Self; 7] = [
        Self::Os464,
        Self::Basic464,
        Self::Os664,
        Self::Basic664,
        Self::Os6128,
        Self::Basic6128,
        Self::Amsdos,
    ];

    /// A national model that has no BASIC here came with the English one.
    pub const NATIONAL: [Self; 10] = [
        Self::Os464French,
        Self::Basic464French,
        Self::Os6128French,
        Self::Basic6128French,
        Self::Os464Spanish,
        Self::Os6128Spanish,
        Self::Basic6128Spanish,
        Self::Os464Danish,
        Self::Basic464Danish,
        Self::Os6128Danish,
    ];

    pub const CARTRIDGES: [Self; 2] = [Self::Cartridge, Self::CartridgeFrench];

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::ENGLISH.into_iter().chain(Self::CARTRIDGES)).chain(Self::NATIONAL)
    }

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
            Self::Os464French => "os464-fr",
            Self::Basic464French => "basic464-fr",
            Self::Os6128French => "os6128-fr",
            Self::Basic6128French => "basic6128-fr",
            Self::Os464Spanish => "os464-es",
            Self::Os6128Spanish => "os6128-es",
            Self::Basic6128Spanish => "basic6128-es",
            Self::Os464Danish => "os464-dk",
            Self::Basic464Danish => "basic464-dk",
            Self::Os6128Danish => "os6128-dk",
            Self::Cartridge => "system",
            Self::CartridgeFrench => "system-fr",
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
            Self::Os464French => "39e250779194264fbae0e150343734f28565f5cf",
            Self::Basic464French => "d77074cfff411c293e2f72062c0c601506aec69d",
            Self::Os6128French => "bd8babbd211fd434fd06ef225fa4602d142a25c7",
            Self::Basic6128French => "fec906f9026cd52bdaa7d6731a47f2c5989bcdf5",
            Self::Os464Spanish => "6a0ca5ba328976d7e855a39ffb2aab293f1101dd",
            Self::Os6128Spanish => "75fad28d54a60563874bcec28f52efe2cec021ab",
            Self::Basic6128Spanish => "923de1e1f40dfa23cecf8c0174a9c8248d127580",
            Self::Os464Danish => "5c116c52e378b514d89ca621a0e158e7673d9223",
            Self::Basic464Danish => "1d9b970a2a326e6fb0d5ff74ec93cba46ab18ccd",
            Self::Os6128Danish => "1a003b4d8b24a1cfe9bed25e6f816fefce6e6f6f",
            // Of the pages end to end, since a CPR file can wrap them in several ways.
            Self::Cartridge => "e73416091449a9e9b3bce19263a54d0bb62235f7",
            Self::CartridgeFrench => "8f8031e24440d2f1174d21faabb3b0134266daf2",
        }
    }
}

/// The ROMs in a file, which may hold several end to end, after a header; or the cartridge whose
/// pages it is.
pub fn recognise(file: &[u8]) -> impl Iterator<Item = (AmstradRom, &[u8])> {
    let body = match file.len() % ROM_SIZE {
        FILE_HEADER => &file[FILE_HEADER..],
        _ => file,
    };
    let whole = (body.len() == CARTRIDGE_SIZE).then_some(body);
    body.chunks_exact(ROM_SIZE)
        .chain(whole)
        .filter_map(|bytes| {
            let hash = sha1_smol::Sha1::from(bytes).hexdigest();
            let rom = AmstradRom::all().find(|rom| rom.sha1() == hash)?;
            Some((rom, bytes))
        })
}
