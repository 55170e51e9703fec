//! A machine to and from an SNA snapshot.
//!
//! The format has no place for ROMs, media, the disc controller or the phase of the sound, so it
//! serves to exchange programs with other tools. A [`State`](crate::State) is exact.

use ayocpc_media::Snapshot;

use crate::asic::Asic;
use crate::peripherals::PeripheralRegisters;
use crate::video::VideoRegisters;
use crate::{CrtcType, Machine, Model, Paging};

/// By their numbers in the format, where 3 is a model that is not known.
const MODELS: [Option<Model>; 7] = [
    Some(Model::Cpc464),
    Some(Model::Cpc664),
    Some(Model::Cpc6128),
    None,
    Some(Model::Cpc6128Plus),
    Some(Model::Cpc464Plus),
    Some(Model::Gx4000),
];
const ASIC_CHUNK: [u8; 4] = *b"CPC+";
const IN_VSYNC: u8 = 0x01;
const IN_HSYNC: u8 = 0x02;
const IN_ADJUST: u8 = 0x80;
const MODE_COMMAND: u8 = 0x80;
const LOWER_ROM_OFF: u8 = 0x04;
const UPPER_ROM_OFF: u8 = 0x08;
const RAM_CONFIGURATION: u8 = 0x3F;
/// Our own, since the header has no room to say which 512K of a large expansion is selected.
const RAM_BLOCK_CHUNK: [u8; 4] = *b"RAMX";
const PORT_B_IS_INPUT: u8 = 0x02;
/// Made by Amstrad, for 50 Hz.
const PORT_B_LINKS: u8 = 0x1E;

/// The snapshot uses more RAM than the machine has.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot needs {0}K of RAM")]
pub struct TooLittleRam(u16);

/// The model that a snapshot names, or else the one whose jumpblock is in its RAM.
pub fn model(snapshot: &Snapshot) -> Model {
    // Only the maths entries begin with RST 5, and each model has the first of them elsewhere.
    let is_maths_entry = |address: usize| snapshot.ram.get(address) == Some(&0xEF);
    match MODELS.get(usize::from(snapshot.model)).copied().flatten() {
        // WinAPE adds the chunk to any model's snapshot, and once called a Plus a 6128.
        Some(Model::Cpc6128) if asic_chunk(snapshot).is_some_and(Asic::is_unlocked_in) => {
            Model::Cpc6128Plus
        }
        Some(model) => model,
        None if asic_chunk(snapshot).is_some() => Model::Cpc6128Plus,
        None if is_maths_entry(0xBD3D) => Model::Cpc464,
        None if is_maths_entry(0xBD5E) => Model::Cpc664,
        None => Model::Cpc6128,
    }
}

fn asic_chunk(snapshot: &Snapshot) -> Option<&[u8]> {
    (snapshot.chunks()).find_map(|(name, data)| (name == ASIC_CHUNK).then_some(data))
}

pub fn crtc_type(snapshot: &Snapshot) -> Option<CrtcType> {
    CrtcType::try_from(snapshot.crtc_type)
        .ok()
        .filter(|_| snapshot.version >= 3)
}

pub fn ram_kb(snapshot: &Snapshot) -> u16 {
    (snapshot.ram.len() / 1024) as u16
}

/// The format counts the HSYNCs since VSYNC began, and the gate array those still to come.
fn opposite_count(delay: u8) -> u8 {
    if matches!(delay, 1 | 2) { 3 - delay } else { 0 }
}

/// Sets a machine that has just been switched on to where the snapshot was taken.
pub fn restore(machine: &mut Machine, snapshot: &Snapshot) -> Result<(), TooLittleRam> {
    let (fits, excess) = snapshot
        .ram
        .split_at(snapshot.ram.len().min(machine.ram().len()));
    if excess.iter().any(|&byte| byte != 0) {
        return Err(TooLittleRam(ram_kb(snapshot)));
    }
    machine.ram_mut()[..fits.len()].copy_from_slice(fits);
    let block = snapshot.chunks().find(|&(name, _)| name == RAM_BLOCK_CHUNK);
    let block = block.and_then(|(_, data)| data.first()).map_or(0, |&it| it);
    machine.set_paging(Paging {
        lower_rom: snapshot.mode_and_roms & LOWER_ROM_OFF == 0,
        upper_rom: snapshot.mode_and_roms & UPPER_ROM_OFF == 0,
        upper_slot: snapshot.upper_rom,
        ram_config: u16::from(block) << 6
            | u16::from(snapshot.ram_configuration & RAM_CONFIGURATION),
        low_bank: 0,
    });

    let cpu = machine.registers_mut();
    let af;
    [af, cpu.bc, cpu.de, cpu.hl] = snapshot.main_registers;
    cpu.set_af(af);
    [cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt] = snapshot.alternate_registers;
    (cpu.ix, cpu.iy, cpu.sp, cpu.pc) = (snapshot.ix, snapshot.iy, snapshot.sp, snapshot.pc);
    (cpu.i, cpu.r) = (snapshot.i, snapshot.r);
    [cpu.iff1, cpu.iff2] = snapshot.interrupts_enabled.map(|flag| flag & 1 != 0);
    cpu.interrupt_mode = snapshot.interrupt_mode.min(2);

    let during = |flag: u8, count: u8| (snapshot.crtc_flags & flag != 0).then_some(count);
    machine.video_mut().set_registers(&VideoRegisters {
        crtc: std::array::from_fn(|register| snapshot.crtc_registers[register]),
        crtc_selected: snapshot.crtc_selected,
        character: snapshot.crtc_column,
        raster: snapshot.crtc_scan_line,
        row: snapshot.crtc_row,
        adjust_lines: during(IN_ADJUST, snapshot.crtc_adjust_count),
        hsync_characters: during(IN_HSYNC, snapshot.crtc_hsync_count),
        vsync_lines: during(IN_VSYNC, snapshot.crtc_vsync_count),
        pen: snapshot.pen & 0x1F,
        inks: snapshot.inks,
        mode: snapshot.mode_and_roms & 3,
        interrupt_lines: snapshot.interrupt_counter,
        resync_delay: opposite_count(snapshot.vsync_delay),
        interrupt: snapshot.interrupt_requested != 0,
    });
    if machine.asic().is_some() {
        machine.load_asic(asic_chunk(snapshot));
    }
    machine.picture_mut().invalidate();

    let now = machine.now();
    let peripherals = PeripheralRegisters {
        ppi_ports: snapshot.ppi_ports,
        ppi_control: snapshot.ppi_control,
        ay: snapshot.ay_registers,
        ay_selected: snapshot.ay_selected,
        printer: snapshot.printer,
    };
    machine.peripherals_mut().set_registers(now, &peripherals);
    if let Some(fdc) = machine.fdc_mut() {
        let [a, b, ..] = snapshot.drive_cylinders;
        fdc.set_mechanics(snapshot.disc_motor != 0, [a, b]);
    }
    Ok(())
}

/// A snapshot of the machine as it is.
pub fn take(machine: &Machine) -> Snapshot {
    let mut snapshot = Snapshot::default();
    let config = machine.config();
    snapshot.version = 3;
    snapshot.model = MODELS
        .iter()
        .take_while(|&&model| model != Some(config.model))
        .count() as u8;
    snapshot.crtc_type = config.crtc.number();
    snapshot.ram = machine.ram().to_vec();
    take_cpu(machine, &mut snapshot);
    take_video_and_paging(machine, &mut snapshot);
    if let Some(asic) = machine.asic() {
        snapshot.add_chunk(ASIC_CHUNK, &asic.to_chunk(machine.paging().low_bank));
    }

    let peripherals = machine.peripherals().registers();
    snapshot.ppi_ports = peripherals.ppi_ports;
    if peripherals.ppi_control & PORT_B_IS_INPUT != 0 {
        snapshot.ppi_ports[1] = PORT_B_LINKS | u8::from(machine.video().vsync());
    }
    snapshot.ppi_control = peripherals.ppi_control | 0x80;
    snapshot.ay_registers = peripherals.ay;
    snapshot.ay_selected = peripherals.ay_selected;
    snapshot.printer = peripherals.printer;
    if let Some(fdc) = machine.fdc() {
        snapshot.disc_motor = fdc.motor_on().into();
        snapshot.drive_cylinders = [fdc.drive(0).cylinder(), fdc.drive(1).cylinder(), 0, 0];
    }
    snapshot
}

fn take_cpu(machine: &Machine, snapshot: &mut Snapshot) {
    let cpu = machine.registers();
    snapshot.main_registers = [cpu.af(), cpu.bc, cpu.de, cpu.hl];
    snapshot.alternate_registers = [cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt];
    (snapshot.ix, snapshot.iy, snapshot.sp) = (cpu.ix, cpu.iy, cpu.sp);
    // The format cannot say that a HALT or a prefix has been fetched, so it is fetched again.
    // An interrupt that is already due ends the HALT instead.
    let stays_halted = cpu.halted && !(cpu.iff1 && machine.interrupt_requested());
    snapshot.pc = cpu
        .pc
        .wrapping_sub((stays_halted || cpu.prefix.is_some()).into());
    (snapshot.i, snapshot.r) = (cpu.i, cpu.r);
    snapshot.interrupts_enabled = [cpu.iff1, cpu.iff2].map(u8::from);
    snapshot.interrupt_mode = cpu.interrupt_mode;
}

fn take_video_and_paging(machine: &Machine, snapshot: &mut Snapshot) {
    let (video, paging) = (machine.video().registers(), machine.paging());
    let flag = |flag: u8, set: bool| if set { flag } else { 0 };
    snapshot.mode_and_roms = MODE_COMMAND
        | video.mode
        | flag(LOWER_ROM_OFF, !paging.lower_rom)
        | flag(UPPER_ROM_OFF, !paging.upper_rom);
    snapshot.ram_configuration = paging.ram_config as u8 & RAM_CONFIGURATION;
    if let block @ 1.. = (paging.ram_config >> 6) as u8 {
        snapshot.add_chunk(RAM_BLOCK_CHUNK, &[block]);
    }
    snapshot.upper_rom = paging.upper_slot;
    snapshot.pen = video.pen;
    snapshot.inks = video.inks;
    snapshot.crtc_selected = video.crtc_selected;
    snapshot.crtc_registers[..16].copy_from_slice(&video.crtc);
    (
        snapshot.crtc_column,
        snapshot.crtc_row,
        snapshot.crtc_scan_line,
    ) = (video.character, video.row, video.raster);
    snapshot.crtc_adjust_count = video.adjust_lines.unwrap_or(0);
    snapshot.crtc_hsync_count = video.hsync_characters.unwrap_or(0);
    snapshot.crtc_vsync_count = video.vsync_lines.unwrap_or(0);
    snapshot.crtc_flags = flag(IN_VSYNC, video.vsync_lines.is_some())
        | flag(IN_HSYNC, video.hsync_characters.is_some())
        | flag(IN_ADJUST, video.adjust_lines.is_some());
    snapshot.vsync_delay = opposite_count(video.resync_delay);
    snapshot.interrupt_counter = video.interrupt_lines;
    snapshot.interrupt_requested = machine.interrupt_requested().into();
}
