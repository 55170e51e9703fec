//! The formats of ParaDOS, ROMDOS and Vortex.

use ayocpc_media::amsdos::{self, Name};
use ayocpc_media::{Disc, Format};

#[test]
fn each_format_keeps_a_file_of_several_extents_and_is_known_again() {
    let (name, mut random) = (Name::nearest("big.bin"), fastrand::Rng::with_seed(1));
    let bytes = Vec::from_iter((0..150 * 1024).map(|_| random.u8(..)));
    for format in Format::ALL {
        let mut disc = Disc::blank(format);
        disc.assume_format(format).unwrap();
        amsdos::write(&mut disc, &name, &bytes).unwrap();
        let disc = Disc::from_dsk(&disc.to_dsk()).unwrap();
        assert_eq!(amsdos::catalogue(&disc).unwrap().format, format);
        assert!(amsdos::read(&disc, &name).unwrap() == bytes, "{format:?}");
    }
}

#[test]
fn an_empty_disc_that_could_be_either_format_is_not_written_to() {
    let mut disc = Disc::from_dsk(&Disc::blank(Format::Vortex).to_dsk()).unwrap();
    let error = amsdos::write(&mut disc, &Name::nearest("a"), b"a").unwrap_err();
    assert!(error.to_string().contains("--format"), "{error}");
}
