//! The least that a front end can be.
#![allow(unsafe_code, reason = "libretro is a C interface")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::path::{Path, PathBuf};
use std::ptr::null;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ayocpc_libretro::abi::*;
use ayocpc_libretro::entry_points::*;
use tempfile::TempDir;

/// What the core has been told, and what it has given.
#[derive(Default)]
pub struct Shared {
    pub options: Vec<(&'static CStr, &'static CStr)>,
    /// Port, device and number.
    pub down: Vec<(c_uint, c_uint, c_uint)>,
    /// As `GET_AUDIO_VIDEO_ENABLE` gives them, if it is answered.
    pub uses: Option<c_uint>,
    pub messages: Vec<String>,
    pub size: (usize, usize),
    pub picture: Vec<u32>,
    pub sound: Vec<i16>,
    folders: [CString; 2],
    discs: Option<DiscControl>,
}

thread_local!(static SHARED: RefCell<Shared> = RefCell::default());

pub fn shared<T>(action: impl FnOnce(&mut Shared) -> T) -> T {
    SHARED.with_borrow_mut(action)
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: each command's data is as libretro.h says.
    shared(|shared| unsafe {
        match command {
            ENVIRONMENT_GET_SAVE_DIRECTORY => *data.cast() = shared.folders[0].as_ptr(),
            ENVIRONMENT_GET_SYSTEM_DIRECTORY => *data.cast() = shared.folders[1].as_ptr(),
            ENVIRONMENT_SET_PIXEL_FORMAT => {}
            ENVIRONMENT_SET_DISK_CONTROL_EXT_INTERFACE => {
                shared.discs = Some(data.cast::<DiscControl>().read());
            }
            ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE if shared.uses.is_some() => {
                *data.cast() = shared.uses.unwrap();
            }
            ENVIRONMENT_SET_MESSAGE => {
                let text = CStr::from_ptr((*data.cast::<Message>()).msg);
                shared.messages.push(text.to_string_lossy().into());
            }
            ENVIRONMENT_GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let key = CStr::from_ptr(variable.key);
                let found = shared.options.iter().find(|(known, _)| *known == key);
                variable.value = found.map_or(null(), |(_, value)| value.as_ptr());
            }
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn video(pixels: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    let (width, height) = (width as usize, height as usize);
    // SAFETY: the core has given so many rows.
    let row =
        |row| unsafe { std::slice::from_raw_parts(pixels.byte_add(row * pitch).cast(), width) };
    let rows: Vec<&[u32]> = (0..height).map(row).collect();
    shared(|shared| (shared.size, shared.picture) = ((width, height), rows.concat()));
}

unsafe extern "C" fn audio(samples: *const i16, pairs: usize) -> usize {
    // SAFETY: the core has given so many.
    let samples = unsafe { std::slice::from_raw_parts(samples, pairs * 2) };
    shared(|shared| shared.sound.extend_from_slice(samples));
    pairs
}

extern "C" fn input(port: c_uint, device: c_uint, _: c_uint, id: c_uint) -> i16 {
    shared(|shared| shared.down.contains(&(port, device, id)).into())
}

fn in_c(path: &Path) -> CString {
    CString::new(path.to_str().unwrap()).unwrap()
}

fn with_info<T>(path: &Path, action: impl FnOnce(&GameInfo) -> T) -> T {
    let path = in_c(path);
    action(&GameInfo {
        path: path.as_ptr(),
        data: null(),
        size: 0,
        meta: null(),
    })
}

/// There is one core in a process, so tests take turns with it.
pub struct Core {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Drop for Core {
    fn drop(&mut self) {
        retro_deinit();
    }
}

impl Core {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let core = Self {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
            folder: tempfile::tempdir().unwrap(),
        };
        shared(|shared| {
            *shared = Shared::default();
            shared.folders = ["saves", "system"].map(|name| in_c(&core.path(name)));
        });
        // SAFETY: they are as libretro.h says.
        unsafe {
            retro_set_environment(Some(environment));
            retro_set_video_refresh(Some(video));
            retro_set_audio_sample_batch(Some(audio));
            retro_set_input_state(Some(input));
        }
        retro_init();
        core
    }

    pub fn running(listing: &str) -> Self {
        let core = Self::new();
        core.write("test.bas", listing);
        assert!(core.load(Some("test.bas")));
        core.run(10);
        core
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn load(&self, name: Option<&str>) -> bool {
        // SAFETY: it is null or a whole description.
        let load = |info: *const GameInfo| unsafe { retro_load_game(info) };
        name.map_or_else(
            || load(null()),
            |name| with_info(&self.path(name), |info| load(info)),
        )
    }

    pub fn run(&self, frames: usize) {
        (0..frames).for_each(|_| retro_run());
    }

    /// Presses buttons of the first pad, or keys, one after another.
    pub fn tap(&self, device: c_uint, ids: &[c_uint]) {
        for &id in ids {
            shared(|shared| shared.down = vec![(0, device, id)]);
            self.run(3);
            shared(|shared| shared.down.clear());
            self.run(4);
        }
    }

    pub fn save(&self) -> Vec<u8> {
        let mut state = vec![0xAA; retro_serialize_size()];
        // SAFETY: the length is the buffer's.
        assert!(unsafe { retro_serialize(state.as_mut_ptr().cast(), state.len()) });
        state
    }

    pub fn restore(&self, state: &[u8]) -> bool {
        // SAFETY: the length is the buffer's.
        unsafe { retro_unserialize(state.as_ptr().cast(), state.len()) }
    }

    fn place(&self, address: usize) -> *mut u8 {
        assert!(address < retro_get_memory_size(MEMORY_SYSTEM_RAM));
        let ram = retro_get_memory_data(MEMORY_SYSTEM_RAM);
        ram.cast::<u8>().wrapping_add(address)
    }

    pub fn peek(&self, address: usize) -> u8 {
        // SAFETY: it is in the RAM.
        unsafe { *self.place(address) }
    }

    pub fn poke(&self, address: usize, value: u8) {
        // SAFETY: it is in the RAM.
        unsafe { *self.place(address) = value }
    }

    #[track_caller]
    pub fn run_until(&self, address: usize, value: u8) {
        let is_there = |_| {
            self.run(1);
            self.peek(address) == value
        };
        assert!((0..2000).any(is_there), "it holds {}", self.peek(address));
    }

    fn discs(&self) -> DiscControl {
        // SAFETY: it holds only pointers to functions.
        shared(|shared| unsafe { std::ptr::read(shared.discs.as_ref().unwrap()) })
    }

    pub fn change_disc(&self, index: c_uint) {
        let discs = self.discs();
        assert!((discs.set_eject_state)(true) && (discs.set_image_index)(index));
        assert!((discs.set_eject_state)(false));
    }

    pub fn add_disc(&self, name: &str) -> bool {
        let discs = self.discs();
        let index = (discs.get_num_images)();
        // SAFETY: it is a whole description.
        let replace = |info: &GameInfo| unsafe { (discs.replace_image_index)(index, info) };
        (discs.add_image_index)() && with_info(&self.path(name), replace)
    }

    /// The index of the one that is in, and the labels of all.
    pub fn disc_list(&self) -> (c_uint, Vec<String>) {
        let discs = self.discs();
        let label = |index| {
            let mut text = [0 as c_char; 16];
            // SAFETY: the length is the buffer's, and what is in it ends in a zero.
            unsafe {
                (discs.get_image_label)(index, text.as_mut_ptr(), text.len());
                CStr::from_ptr(text.as_ptr()).to_str().unwrap().to_owned()
            }
        };
        (
            (discs.get_image_index)(),
            (0..(discs.get_num_images)()).map(label).collect(),
        )
    }
}
