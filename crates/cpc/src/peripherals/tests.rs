use super::*;

const A: u8 = 0;
const B: u8 = 1;
const C: u8 = 2;
const CONTROL: u8 = 3;
const A_OUT: u8 = 0x82;
const A_IN: u8 = 0x92;

struct Board(Peripherals);

impl Board {
    fn new() -> Board {
        let mut board = Board(Peripherals::new());
        board.out(&[(CONTROL, A_OUT)]);
        board
    }

    fn out(&mut self, writes: &[(u8, u8)]) {
        for &(port, value) in writes {
            self.0.write_ppi(0, port, value);
        }
    }

    fn read(&mut self, port: u8) -> u8 {
        self.0.read_ppi(0, port, false)
    }

    fn select(&mut self, register: u8) {
        self.out(&[(CONTROL, A_OUT), (A, register), (C, AY_SELECT), (C, 0)]);
    }

    fn write_ay(&mut self, register: u8, value: u8) {
        self.select(register);
        self.out(&[(A, value), (C, AY_WRITE), (C, 0)]);
    }

    fn read_ay(&mut self, register: u8, line: u8) -> u8 {
        self.select(register);
        self.out(&[(CONTROL, A_IN), (C, AY_READ | line)]);
        self.read(A)
    }

    fn scan(&mut self, line: u8) -> u8 {
        !self.read_ay(14, line)
    }
}

#[test]
fn every_key_closes_its_own_switch() {
    for key in Key::ALL {
        let mut board = Board::new();
        board.0.set_key(key, true);
        for line in 0..16 {
            let expected = u8::from(line == key.number() / 8) << (key.number() % 8);
            assert_eq!(board.scan(line), expected, "{key:?}");
        }
        assert_eq!(board.0.keyboard_scans(), 1);
        assert_eq!(Key::from_name(&key.name().to_lowercase()), Some(key));
    }
    assert_eq!(
        [Key::Space, Key::Esc, Key::Joy0Fire].map(Key::number),
        [47, 66, 76]
    );
    assert_eq!(Key::from_name("joy1fire"), Some(Key::G));
}

/// Without diodes, C, W and Y close a path to the crossing of N.
#[test]
fn three_corners_of_a_rectangle_press_the_fourth() {
    let mut board = Board::new();
    for key in [Key::C, Key::W, Key::Y] {
        board.0.set_key(key, true);
    }
    assert_eq!(board.scan(5), 0x48);
    board.0.set_key(Key::W, false);
    assert_eq!(board.scan(5), 0x08);
}

#[test]
fn ay_registers_read_back_only_the_bits_they_have() {
    let mut board = Board::new();
    for (register, expected) in [(0, 0xFF), (1, 0x0F), (6, 0x1F), (8, 0x1F), (13, 0x0F)] {
        board.write_ay(register, 0xFF);
        assert_eq!(board.read_ay(register, 0), expected);
    }
}

/// The upper half of the register number is a chip select.
#[test]
fn register_numbers_past_15_deselect_the_ay() {
    let mut board = Board::new();
    board.write_ay(0x12, 0x33);
    assert_eq!(board.read_ay(0x12, 0), FLOATING);
    assert_eq!(board.read_ay(2, 0), 0);
}

/// A program that leaves the AY's port as an output loses the keys whose latch bits are 0.
#[test]
fn the_ay_port_as_an_output_is_anded_with_the_keyboard() {
    let mut board = Board::new();
    board.write_ay(14, 0xF0);
    assert_eq!(board.read_ay(14, 5), 0xFF);
    board.write_ay(7, 0x40);
    board.0.set_key(Key::Space, true);
    assert_eq!(board.read_ay(14, 5), 0x70);
}

/// Sample players leave the write function on and change only port A.
#[test]
fn the_ay_follows_the_bus_while_the_write_function_holds() {
    let mut board = Board::new();
    board.select(8);
    board.out(&[(C, AY_WRITE), (A, 5), (A, 9), (C, 0), (A, 3)]);
    assert_eq!(board.read_ay(8, 0), 9);
}

#[test]
fn an_undriven_bus_is_written_as_ff() {
    let mut board = Board::new();
    board.select(0);
    board.out(&[(CONTROL, A_IN), (A, 0x12), (C, AY_WRITE), (C, 0)]);
    assert_eq!(board.read(A), FLOATING);
    assert_eq!(board.read_ay(0, 0), 0xFF);
}

#[test]
fn setting_the_mode_clears_the_latches() {
    let mut board = Board::new();
    board.out(&[(CONTROL, 0x80), (A, 1), (B, 2), (C, 3), (CONTROL, 0x09)]);
    assert_eq!([A, B, C].map(|port| board.read(port)), [1, 2, 0x13]);
    board.out(&[(CONTROL, 0x80)]);
    assert_eq!([A, B, C].map(|port| board.read(port)), [0, 0, 0]);
}

/// The ASIC implements only what the firmware needs, and programs detect it by that.
#[test]
fn the_asic_keeps_its_latches_and_the_directions_of_b_and_c() {
    let mut board = Board::new();
    board.0.set_asic(true);
    board.out(&[(CONTROL, A_OUT), (A, 1), (B, 2), (C, 3), (CONTROL, 0x89)]);
    assert_eq!([A, B, C].map(|port| board.read(port)), [1, 0x3E, 3]);
}

#[test]
fn each_half_of_port_c_has_its_own_direction() {
    let mut board = Board::new();
    board.out(&[(CONTROL, 0x81), (C, 0x15)]);
    assert_eq!(board.read(C), 0x1F);
    board.out(&[(CONTROL, 0x88), (C, 0x15)]);
    assert_eq!(board.read(C), 0x25);
}

/// The data sheet lets only bit set/reset reach the spare lines of a strobed group.
#[test]
fn a_strobed_group_ignores_writes_to_port_c() {
    let mut board = Board::new();
    board.out(&[(CONTROL, 0xB0), (C, 0xFF)]);
    assert_eq!(board.read(C) & 0xC7, 0x07);
    board.out(&[(CONTROL, 6 * 2 + 1), (C, 0)]);
    assert_eq!(board.read(C) & 0xC7, 0x40);
}

#[test]
fn port_b_shows_vsync_the_links_and_the_disc_interface() {
    let mut board = Board::new();
    assert_eq!(board.0.read_ppi(0, B, true), 0x3F);
    board.0.set_disc_interface(true);
    assert_eq!(board.read(B), 0x1E);
}

#[test]
fn the_printer_takes_one_character_for_each_strobe() {
    let mut peripherals = Peripherals::new();
    for value in [b'A', b'A' | 0x80, b'A' | 0x80, b'A', b'B', b'C' | 0x80] {
        peripherals.write_printer(0, value, false);
    }
    assert_eq!(peripherals.take_printed(), b"AC");
    assert_eq!(peripherals.take_printed(), b"");
}

#[test]
fn registers_survive_a_round_trip() {
    let mut board = Board::new();
    board.write_ay(3, 7);
    board.out(&[(A, 0x55), (C, 0x09)]);
    let mut restored = Peripherals::new();
    restored.set_registers(0, &board.0.registers());
    assert_eq!(restored.registers(), board.0.registers());
}
