//! The offer of Amstrad's ROMs. The window's own tests download real ones.

use super::player::Home;
use crate::{Download, HostKey};

#[test]
fn a_program_that_fails_gets_an_offer_that_stays_and_downloads_nothing_unasked() {
    let home = Home::new();
    // A firm jump into the middle of the lower ROM.
    home.write(
        "a.bas",
        "10 POKE &8000,&EF:POKE &8001,&34:POKE &8002,&12:CALL &8000",
    );
    let mut player = home.start(&["a.bas"]);
    player.wait(1500);
    let offer = player.app.notices.offer.clone().unwrap();
    assert!(offer.contains("Alt+B") && !offer.contains('`'), "{offer}");
    player.choose(&["machine", "get"]);
    assert!(player.rows().concat().contains("copyright Amstrad"));
    assert!(player.app.platform.download.is_none());
}

#[test]
fn a_download_shows_its_progress_and_why_it_failed() {
    let home = Home::new();
    home.write("a.bas", "10 PRINT 1");
    let mut player = home.start(&["a.bas"]);
    player.app.download_roms().unwrap();
    player.choose(&["machine", "get"]);
    let download = player.app.platform.download.take().unwrap();
    let (found, wanted, bytes) = (2, 7, 40960);
    download
        .send(Download::Progress {
            found,
            wanted,
            bytes,
        })
        .unwrap();
    player.wait(1);
    assert!(player.rows().concat().contains("2 of 7 ROMs, 40K"));
    player.press(HostKey::F12);
    download
        .send(Download::Ended(Err(anyhow::anyhow!("the hash is wrong"))))
        .unwrap();
    player.is_told("The download failed: the hash is wrong");
}
