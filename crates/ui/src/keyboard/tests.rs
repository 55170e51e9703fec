use CpcKey::{Colon, Control, Digit2, Semicolon};

use super::*;

const SHIFT: CpcKey = CpcKey::Shift;

fn key_of(legend: char) -> HostKey {
    HostKey::Numbered(legend as u16)
}

struct Typist(Keyboard);

impl Typist {
    fn new() -> Self {
        Self(Keyboard::new(Bindings::usual(), Bindings::usual_joystick()))
    }

    fn down(&mut self, key: HostKey, character: impl Into<Option<char>>) -> Outcome {
        self.0.key_down(key, character.into(), false)
    }

    fn up(&mut self, key: HostKey) {
        self.0.key_up(key);
    }

    fn tap(&mut self, key: HostKey, character: char) {
        self.down(key, character);
        self.up(key);
    }

    #[track_caller]
    fn expect_frames(&mut self, frames: &[&[CpcKey]]) {
        for (number, expected) in frames.iter().enumerate() {
            let mut expected = expected.to_vec();
            expected.sort();
            let keys = self.0.next_frame();
            let down: Vec<_> = CpcKey::ALL
                .into_iter()
                .filter(|&key| keys.contains(key))
                .collect();
            assert_eq!(down, expected, "frame {number}");
        }
    }

    #[track_caller]
    fn expect_soon(&mut self, keys: &[CpcKey]) {
        (0..8).for_each(|_| _ = self.0.next_frame());
        self.expect_frames(&[keys]);
    }
}

#[test]
fn a_tap_shorter_than_a_frame_lasts_three() {
    let mut typist = Typist::new();
    typist.tap(key_of('A'), 'a');
    typist.expect_frames(&[&[CpcKey::A], &[CpcKey::A], &[CpcKey::A], &[]]);
}

#[test]
fn two_taps_of_one_key_stay_apart() {
    let mut typist = Typist::new();
    typist.tap(key_of('L'), 'l');
    typist.tap(key_of('L'), 'l');
    typist.expect_frames(&[&[CpcKey::L], &[CpcKey::L], &[], &[], &[CpcKey::L]]);
}

#[test]
fn a_held_key_arrives_at_once_and_ignores_auto_repeat() {
    let mut typist = Typist::new();
    typist.down(key_of('Q'), 'q');
    typist.expect_frames(&[&[CpcKey::Q]]);
    typist.down(key_of('Q'), 'q');
    typist.down(HostKey::Space, ' ');
    typist.expect_frames(&[&[CpcKey::Q, CpcKey::Space][..]; 9]);
    typist.up(key_of('Q'));
    typist.expect_frames(&[&[CpcKey::Space]]);
}

#[test]
fn shift_is_lifted_before_a_character_that_the_cpc_has_unshifted() {
    let mut typist = Typist::new();
    typist.down(HostKey::LeftShift, None);
    typist.expect_soon(&[SHIFT]);
    typist.down(key_of(';'), ':');
    typist.expect_frames(&[&[], &[], &[Colon]]);
    typist.up(key_of(';'));
    typist.expect_soon(&[SHIFT]);
}

#[test]
fn characters_that_share_a_cpc_key_can_overlap() {
    let mut typist = Typist::new();
    typist.down(key_of(';'), ';');
    typist.down(key_of('+'), '+');
    typist.expect_frames(&[
        &[Semicolon],
        &[Semicolon],
        &[],
        &[SHIFT],
        &[SHIFT, Semicolon],
    ]);
}

#[test]
fn overlapping_capitals_make_no_phantom_key() {
    let mut typist = Typist::new();
    typist.down(HostKey::LeftShift, None);
    typist.down(key_of('D'), 'D');
    typist.down(key_of('O'), 'O');
    typist.expect_soon(&[SHIFT, CpcKey::D, CpcKey::O]);
    // With Shift and D, E would make Return read as pressed.
    typist.down(key_of('E'), 'E');
    typist.expect_soon(&[SHIFT, CpcKey::O, CpcKey::E]);
}

#[test]
fn the_case_of_a_held_letter_follows_shift() {
    let mut typist = Typist::new();
    typist.down(key_of('A'), 'a');
    typist.down(HostKey::LeftShift, None);
    typist.down(key_of('A'), 'A');
    typist.expect_soon(&[CpcKey::A, SHIFT]);
    typist.up(HostKey::LeftShift);
    typist.expect_frames(&[&[CpcKey::A]]);
}

#[test]
fn the_hosts_caps_lock_gives_capitals() {
    let mut typist = Typist::new();
    typist.down(HostKey::CapsLock, None);
    typist.down(key_of('A'), 'A');
    typist.expect_soon(&[CpcKey::A, SHIFT]);
}

#[test]
fn control_codes_and_the_tilde_use_control() {
    let mut typist = Typist::new();
    typist.down(HostKey::LeftCtrl, None);
    typist.down(key_of('X'), '\x18');
    typist.expect_soon(&[Control, CpcKey::X]);
    typist.0.release_all();
    typist.down(HostKey::LeftShift, None);
    typist.expect_soon(&[SHIFT]);
    typist.down(key_of('`'), '~');
    typist.expect_soon(&[Control, Digit2]);
}

#[test]
fn the_joystick_moves_only_when_it_is_on_the_cursor_keys() {
    let mut typist = Typist::new();
    typist.down(HostKey::Up, None);
    typist.expect_frames(&[&[CpcKey::Up]]);
    typist.0.set_joystick(true);
    typist.up(HostKey::Up);
    typist.expect_soon(&[]);
    typist.down(HostKey::Up, None);
    typist.down(HostKey::Left, None);
    typist.down(HostKey::LeftCtrl, None);
    typist.expect_frames(&[&[CpcKey::Joy0Up, CpcKey::Joy0Left, CpcKey::Joy0Fire]]);
}

#[test]
fn a_shortcut_acts_once_and_types_nothing() {
    let mut typist = Typist::new();
    typist.down(HostKey::LeftAlt, None);
    assert_eq!(
        typist.down(key_of('P'), 'p'),
        Outcome::Action(Action::Pause)
    );
    assert_eq!(typist.down(key_of('P'), 'p'), Outcome::Nothing);
    typist.expect_soon(&[]);
}

#[test]
fn on_windows_altgr_is_neither_control_nor_a_shortcut() {
    let mut typist = Typist::new();
    typist.0.bindings.system = System::Windows;
    typist.down(HostKey::LeftCtrl, None);
    typist.down(HostKey::RightAlt, None);
    assert_eq!(typist.down(key_of('Q'), '@'), Outcome::Nothing);
    typist.expect_soon(&[CpcKey::At]);
}

#[test]
fn on_a_mac_command_makes_shortcuts_until_the_focus_goes_and_control_reaches_the_cpc() {
    let mut typist = Typist::new();
    typist.0.bindings.system = System::MacOs;
    typist.down(HostKey::LeftSuper, None);
    assert_eq!(
        typist.down(key_of('X'), 'x'),
        Outcome::Action(Action::Reset)
    );
    // After Cmd+Tab, the release of Command goes to another program.
    typist.0.release_all();
    typist.down(HostKey::LeftCtrl, None);
    assert_eq!(typist.down(key_of('X'), 'x'), Outcome::Nothing);
    typist.expect_soon(&[Control, CpcKey::X]);
}

#[test]
fn every_cpc_key_is_within_reach_of_a_laptop() {
    let bindings = Bindings::usual();
    let typed: Keys = (' '..='~')
        .filter_map(ayocpc_driver::keys_for)
        .map(|chord| chord.key)
        .collect();
    for key in CpcKey::ALL
        .into_iter()
        .filter(|key| !key.name().starts_with("Joy"))
    {
        let bound = bindings
            .chords(Meaning::Key(key))
            .any(|chord| !chord.starts_with("Keypad"));
        assert!(bound || typed.contains(key), "{key:?}");
    }
}

#[test]
fn no_order_of_presses_and_releases_leaves_a_key_down() {
    let keys = [
        HostKey::LeftShift,
        HostKey::RightShift,
        HostKey::LeftCtrl,
        HostKey::LeftAlt,
        HostKey::Space,
        key_of('A'),
        key_of(';'),
        HostKey::Up,
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..100 {
        let mut typist = Typist::new();
        for _ in 0..30 {
            let key = keys[random.usize(..keys.len())];
            match random.u8(..8) {
                0..3 => _ = typist.down(key, "aA:;+~é".chars().nth(random.usize(..8))),
                3..6 => typist.up(key),
                6 => typist.0.set_joystick(random.bool()),
                _ => _ = typist.0.next_frame(),
            }
        }
        keys.into_iter().for_each(|key| typist.up(key));
        (0..100).for_each(|_| _ = typist.0.next_frame());
        typist.expect_frames(&[&[]]);
    }
}
