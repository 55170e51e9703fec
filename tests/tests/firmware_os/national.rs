//! The French, Spanish and Danish models.

use ayocpc_cpc::{Config, Key, Model};
use ayocpc_driver::firmware::{built_in_behind, built_in_for, is_built_in};
use ayocpc_driver::{Driver, Layout};

use crate::rig::LAYOUTS;

fn boot(model: Model, layout: Layout) -> Driver {
    let mut driver = ayocpc_tests::driver(Config::new(model, built_in_for(model, layout, true)));
    driver.boot();
    driver
}

#[test]
fn every_printable_character_is_typed_shown_and_read_back() {
    let own = ["£", "àçéùè°§", "Ññ₧¿¡", "ÆØÅæøå£"];
    for (layout, own) in Layout::ALL.into_iter().zip(own) {
        let printable = (b' '..=0xFF).filter(|&code| code != 0x7F);
        let characters = printable.map(|code| layout.character(code));
        let text: String = characters
            .filter(|&c| layout.keys_for(c).is_some())
            .collect();
        let expected = ('a'..='z').chain('A'..='Z').chain('0'..='9');
        assert!(
            expected.chain(own.chars()).all(|c| text.contains(c)),
            "{text}"
        );
        for model in LAYOUTS {
            let mut driver = boot(model, layout);
            assert_eq!(driver.layout(), layout);
            driver.type_text(&text).unwrap();
            let screen = driver.screen_text().replace('\n', "");
            assert!(screen.contains(&text), "{layout:?}: {screen}");
        }
    }
}

#[test]
fn the_keys_are_where_each_country_has_them() {
    let keys = [Key::Q, Key::Digit2, Key::Colon, Key::At];
    for (layout, text) in Layout::ALL
        .into_iter()
        .zip(["q2:@", "aém^", "q2ñ@", "q2æå"])
    {
        let mut driver = boot(Model::Cpc6128, layout);
        keys.into_iter().for_each(|key| driver.tap(key));
        assert!(driver.screen_text().contains(text), "{layout:?}");
    }
}

#[test]
fn a_bar_command_is_typed_with_the_letter_that_takes_its_place() {
    let mut driver = boot(Model::Cpc6128, Layout::French);
    driver.type_text("|TAPE:PRINT 6*7\n").unwrap();
    assert!(driver.screen_text().contains("ùTAPE:PRINT 6*7\n 42"));
}

#[test]
fn the_memory_of_a_snapshot_tells_which_firmware_it_was_taken_with() {
    for (model, layout) in [
        (Model::Cpc464, Layout::Danish),
        (Model::Cpc6128, Layout::French),
    ] {
        let driver = boot(model, layout);
        let roms = built_in_behind(driver.machine().ram(), model).unwrap();
        assert!(is_built_in(&roms));
        assert_eq!(roms, driver.machine().config().roms);
        assert_eq!(built_in_behind(&[0; 0x10000], model), None);
    }
}
