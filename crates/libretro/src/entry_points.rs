//! The functions that `libretro.h` asks of every core.
#![allow(unsafe_code, reason = "libretro is a C interface")]
#![allow(
    clippy::missing_safety_doc,
    reason = "libretro.h says what each pointer must be"
)]

use std::ffi::{c_char, c_uint, c_void};
use std::ptr::{NonNull, null_mut};
use std::slice;

use anyhow::ensure;

use crate::abi::*;
use crate::boundary::{with_game, with_slot};
use crate::front_end::{FrontEnd, path_from};
use crate::game::{self, Game};
use crate::options::{self, Options};
use crate::{controls, disc_control};

#[unsafe(no_mangle)]
pub extern "C" fn retro_api_version() -> c_uint {
    API_VERSION
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_environment(callback: Option<Environment>) {
    FrontEnd::change(|front_end| front_end.environment = callback);
    FrontEnd::get().allow_no_content();
    FrontEnd::get().declare_options(&options::ALL);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_video_refresh(callback: Option<VideoRefresh>) {
    FrontEnd::change(|front_end| front_end.video = callback);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_set_audio_sample(_: Option<AudioSample>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_audio_sample_batch(callback: Option<AudioSampleBatch>) {
    FrontEnd::change(|front_end| front_end.audio = callback);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_poll(callback: Option<InputPoll>) {
    FrontEnd::change(|front_end| front_end.poll = callback);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_set_input_state(callback: Option<InputState>) {
    FrontEnd::change(|front_end| front_end.input = callback);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_init() {
    FrontEnd::get().offer_disc_control(disc_control::CALLBACKS);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_deinit() {
    retro_unload_game();
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_info(info: *mut SystemInfo) {
    let extensions = concat!(include_str!("../extensions.txt"), "\0");
    let facts = SystemInfo {
        library_name: c"ayocpc".as_ptr(),
        library_version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        valid_extensions: extensions.as_ptr().cast(),
        // A game's other sides are found beside its file, or with it in a zip.
        need_fullpath: true,
        block_extract: true,
    };
    // SAFETY: the front end has made room for it.
    unsafe { info.write(facts) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_get_system_av_info(info: *mut AvInfo) {
    let facts = game::av_info(&Options::read(FrontEnd::get()));
    // SAFETY: the front end has made room for it.
    unsafe { info.write(facts) }
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_region() -> c_uint {
    REGION_PAL
}

/// Both pads and the keyboard are always plugged in.
#[unsafe(no_mangle)]
pub extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_load_game(content: *const GameInfo) -> bool {
    // SAFETY: it is null, or the front end's description of the content.
    let path = unsafe { content.as_ref().and_then(|content| path_from(content.path)) };
    retro_unload_game();
    let ram = with_slot(|slot, front_end| {
        ensure!(
            front_end.takes_true_colour(),
            "the front end cannot show 32-bit pixels"
        );
        Ok(Some(slot.insert(Game::load(path, front_end)?).shared_ram()))
    });
    let Some(ram) = ram else { return false };
    let front_end = FrontEnd::get();
    front_end.name_buttons(controls::button_names());
    front_end.claim_keyboard();
    front_end.map_memory(ram);
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_load_game_special(_kind: c_uint, _: *const GameInfo, _: usize) -> bool {
    false
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_unload_game() {
    with_slot(|slot, _| slot.take().map_or(Ok(()), |mut game| game.stop()));
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_reset() {
    with_game(Game::restart);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_run() {
    // RetroArch obeys its network commands as it polls, and those call the core.
    FrontEnd::get().poll_input();
    with_game(Game::run_frame);
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_serialize_size() -> usize {
    with_game(|game, _| Ok(game.state_size))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    with_game(|game, _| {
        ensure!(!data.is_null(), "there is no room for the state");
        // SAFETY: the front end has made so much room. It is zeroed first, to be a valid slice.
        let room = unsafe {
            data.cast::<u8>().write_bytes(0, size);
            slice::from_raw_parts_mut(data.cast(), size)
        };
        game.save_state(room).map(|()| true)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    with_game(|game, front_end| {
        ensure!(!data.is_null(), "there is no state");
        // SAFETY: the front end has given so many bytes.
        let bytes = unsafe { slice::from_raw_parts(data.cast(), size) };
        game.load_state(bytes, front_end).map(|()| true)
    })
}

/// A front end's own cheats work through the memory map. The core has no kind of its own.
#[unsafe(no_mangle)]
pub extern "C" fn retro_cheat_reset() {}

#[unsafe(no_mangle)]
pub extern "C" fn retro_cheat_set(_index: c_uint, _enabled: bool, _code: *const c_char) {}

fn memory(kind: c_uint) -> Option<NonNull<[u8]>> {
    with_game(|game, _| Ok((kind == MEMORY_SYSTEM_RAM).then(|| game.shared_ram())))
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_data(kind: c_uint) -> *mut c_void {
    memory(kind).map_or(null_mut(), |ram| ram.as_ptr().cast())
}

#[unsafe(no_mangle)]
pub extern "C" fn retro_get_memory_size(kind: c_uint) -> usize {
    memory(kind).map_or(0, NonNull::len)
}
