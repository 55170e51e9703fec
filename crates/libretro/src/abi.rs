//! As much of `libretro.h` as the core uses. A test has a C compiler hold it to that header.

use std::ffi::{c_char, c_uint, c_void};

macro_rules! constants {
    ($($name:ident = $value:expr;)*) => {
        $(pub const $name: c_uint = $value;)*
        /// Each by its name in the header, less `RETRO_`.
        pub const CONSTANTS: &[(&str, c_uint)] = &[$((stringify!($name), $name)),*];
    };
}

constants! {
    API_VERSION = 1;
    REGION_PAL = 1;
    PIXEL_FORMAT_XRGB8888 = 1;
    MEMORY_SYSTEM_RAM = 2;
    MEMDESC_SYSTEM_RAM = 4;
    LOG_INFO = 1;
    LOG_ERROR = 3;
    SAVESTATE_CONTEXT_NORMAL = 0;

    DEVICE_JOYPAD = 1;
    DEVICE_KEYBOARD = 3;
    DEVICE_ANALOG = 5;
    DEVICE_INDEX_ANALOG_LEFT = 0;
    DEVICE_ID_ANALOG_X = 0;
    DEVICE_ID_ANALOG_Y = 1;
    DEVICE_ID_JOYPAD_B = 0;
    DEVICE_ID_JOYPAD_Y = 1;
    DEVICE_ID_JOYPAD_SELECT = 2;
    DEVICE_ID_JOYPAD_START = 3;
    DEVICE_ID_JOYPAD_UP = 4;
    DEVICE_ID_JOYPAD_DOWN = 5;
    DEVICE_ID_JOYPAD_LEFT = 6;
    DEVICE_ID_JOYPAD_RIGHT = 7;
    DEVICE_ID_JOYPAD_A = 8;
    DEVICE_ID_JOYPAD_X = 9;
    DEVICE_ID_JOYPAD_L = 10;
    DEVICE_ID_JOYPAD_R = 11;
    DEVICE_ID_JOYPAD_L2 = 12;

    ENVIRONMENT_SET_MESSAGE = 6;
    ENVIRONMENT_SHUTDOWN = 7;
    ENVIRONMENT_GET_SYSTEM_DIRECTORY = 9;
    ENVIRONMENT_SET_PIXEL_FORMAT = 10;
    ENVIRONMENT_SET_INPUT_DESCRIPTORS = 11;
    ENVIRONMENT_SET_KEYBOARD_CALLBACK = 12;
    ENVIRONMENT_SET_DISK_CONTROL_INTERFACE = 13;
    ENVIRONMENT_GET_VARIABLE = 15;
    ENVIRONMENT_SET_VARIABLES = 16;
    ENVIRONMENT_GET_VARIABLE_UPDATE = 17;
    ENVIRONMENT_SET_SUPPORT_NO_GAME = 18;
    ENVIRONMENT_GET_LOG_INTERFACE = 27;
    ENVIRONMENT_GET_SAVE_DIRECTORY = 31;
    ENVIRONMENT_SET_MEMORY_MAPS = 36 | EXPERIMENTAL;
    ENVIRONMENT_SET_GEOMETRY = 37;
    ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE = 47 | EXPERIMENTAL;
    ENVIRONMENT_SET_DISK_CONTROL_EXT_INTERFACE = 58;
    ENVIRONMENT_GET_SAVESTATE_CONTEXT = 72 | EXPERIMENTAL;
}

const EXPERIMENTAL: c_uint = 0x10000;

pub type Environment = unsafe extern "C" fn(command: c_uint, data: *mut c_void) -> bool;
pub type VideoRefresh =
    unsafe extern "C" fn(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize);
pub type AudioSample = unsafe extern "C" fn(left: i16, right: i16);
pub type AudioSampleBatch = unsafe extern "C" fn(samples: *const i16, pairs: usize) -> usize;
pub type InputPoll = unsafe extern "C" fn();
pub type InputState =
    unsafe extern "C" fn(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16;
pub type Log = unsafe extern "C" fn(level: c_uint, format: *const c_char, ...);

/// A structure's name in the header, its size, and the name and offset of each field.
pub type Layout = (&'static str, usize, &'static [(&'static str, usize)]);

macro_rules! structures {
    ($($name:ident $in_c:literal { $($field:ident: $type:ty,)* })*) => {
        $(#[repr(C)] pub struct $name { $(pub $field: $type,)* })*
        pub const LAYOUTS: &[Layout] = &[$((
            $in_c,
            size_of::<$name>(),
            &[$((stringify!($field), std::mem::offset_of!($name, $field))),*],
        )),*];
    };
}

structures! {
    SystemInfo "retro_system_info" {
        library_name: *const c_char,
        library_version: *const c_char,
        valid_extensions: *const c_char,
        need_fullpath: bool,
        block_extract: bool,
    }
    Geometry "retro_game_geometry" {
        base_width: c_uint,
        base_height: c_uint,
        max_width: c_uint,
        max_height: c_uint,
        aspect_ratio: f32,
    }
    Timing "retro_system_timing" {
        fps: f64,
        sample_rate: f64,
    }
    AvInfo "retro_system_av_info" {
        geometry: Geometry,
        timing: Timing,
    }
    GameInfo "retro_game_info" {
        path: *const c_char,
        data: *const c_void,
        size: usize,
        meta: *const c_char,
    }
    Variable "retro_variable" {
        key: *const c_char,
        value: *const c_char,
    }
    Message "retro_message" {
        msg: *const c_char,
        frames: c_uint,
    }
    LogCallback "retro_log_callback" {
        log: Option<Log>,
    }
    KeyboardCallback "retro_keyboard_callback" {
        callback: extern "C" fn(bool, c_uint, u32, u16),
    }
    InputDescriptor "retro_input_descriptor" {
        port: c_uint,
        device: c_uint,
        index: c_uint,
        id: c_uint,
        description: *const c_char,
    }
    MemoryDescriptor "retro_memory_descriptor" {
        flags: u64,
        ptr: *mut c_void,
        offset: usize,
        start: usize,
        select: usize,
        disconnect: usize,
        len: usize,
        addrspace: *const c_char,
    }
    MemoryMap "retro_memory_map" {
        descriptors: *const MemoryDescriptor,
        num_descriptors: c_uint,
    }
    DiscControl "retro_disk_control_ext_callback" {
        set_eject_state: extern "C" fn(bool) -> bool,
        get_eject_state: extern "C" fn() -> bool,
        get_image_index: extern "C" fn() -> c_uint,
        set_image_index: extern "C" fn(c_uint) -> bool,
        get_num_images: extern "C" fn() -> c_uint,
        replace_image_index: unsafe extern "C" fn(c_uint, *const GameInfo) -> bool,
        add_image_index: extern "C" fn() -> bool,
        set_initial_image: Option<unsafe extern "C" fn(c_uint, *const c_char) -> bool>,
        get_image_path: Option<unsafe extern "C" fn(c_uint, *mut c_char, usize) -> bool>,
        get_image_label: unsafe extern "C" fn(c_uint, *mut c_char, usize) -> bool,
    }
}
