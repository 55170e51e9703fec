//! The front end's callbacks, made safe to call. One that it has not given does nothing.
#![allow(unsafe_code, reason = "libretro is a C interface")]

use std::ffi::{CStr, CString, c_char, c_uint};
use std::path::PathBuf;
use std::ptr::{NonNull, null};
use std::sync::{Mutex, PoisonError};

use crate::abi::{self, *};

#[derive(Clone, Copy)]
pub struct FrontEnd {
    pub environment: Option<Environment>,
    pub video: Option<VideoRefresh>,
    pub audio: Option<AudioSampleBatch>,
    pub poll: Option<InputPoll>,
    pub input: Option<InputState>,
}

static FRONT_END: Mutex<FrontEnd> = Mutex::new(FrontEnd {
    environment: None,
    video: None,
    audio: None,
    poll: None,
    input: None,
});

/// What the front end will do with the next frame. Run-ahead throws some away.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub picture: bool,
    pub sound: bool,
}

/// # Safety
///
/// `text` is null or a C string.
pub unsafe fn path_from(text: *const c_char) -> Option<PathBuf> {
    // SAFETY: by the caller's promise.
    let bytes = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes());
    let bytes = bytes.filter(|bytes| !bytes.is_empty())?;
    Some(cfg_select! {
        unix => <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into(),
        _ => String::from_utf8_lossy(bytes).into_owned().into(),
    })
}

impl FrontEnd {
    pub fn change(change: impl FnOnce(&mut Self)) {
        change(&mut FRONT_END.lock().unwrap_or_else(PoisonError::into_inner));
    }

    pub fn get() -> Self {
        *FRONT_END.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each caller below passes the type that `libretro.h` gives for its command.
    fn ask<T: ?Sized>(self, command: c_uint, data: &mut T) -> bool {
        let data = std::ptr::from_mut(data).cast();
        // SAFETY: as above, and the data outlives the call.
        (self.environment).is_some_and(|call| unsafe { call(command, data) })
    }

    pub fn allow_no_content(self) {
        self.ask(ENVIRONMENT_SET_SUPPORT_NO_GAME, &mut true);
    }

    /// Takes each option's key, and its label and values.
    pub fn declare_options(self, options: &[(&'static CStr, &'static CStr)]) {
        let pointers = options
            .iter()
            .map(|(key, rest)| (key.as_ptr(), rest.as_ptr()));
        let all = pointers.chain([(null(), null())]);
        let mut all: Vec<_> = all.map(|(key, value)| Variable { key, value }).collect();
        self.ask(ENVIRONMENT_SET_VARIABLES, &mut all[..]);
    }

    pub fn option(self, key: &CStr) -> String {
        let (key, value) = (key.as_ptr(), null());
        let mut variable = Variable { key, value };
        if !self.ask(ENVIRONMENT_GET_VARIABLE, &mut variable) || variable.value.is_null() {
            return String::new();
        }
        // SAFETY: the front end has given a C string.
        let value = unsafe { CStr::from_ptr(variable.value) };
        value.to_string_lossy().into()
    }

    pub fn have_options_changed(self) -> bool {
        let mut changed = false;
        self.ask(ENVIRONMENT_GET_VARIABLE_UPDATE, &mut changed) && changed
    }

    fn folder(self, command: c_uint) -> Option<PathBuf> {
        let mut folder = null();
        self.ask(command, &mut folder);
        // SAFETY: it is still null, or the front end has given a C string.
        unsafe { path_from(folder) }
    }

    pub fn save_folder(self) -> Option<PathBuf> {
        self.folder(ENVIRONMENT_GET_SAVE_DIRECTORY)
    }

    pub fn system_folder(self) -> Option<PathBuf> {
        self.folder(ENVIRONMENT_GET_SYSTEM_DIRECTORY)
    }

    pub fn takes_true_colour(self) -> bool {
        self.ask(ENVIRONMENT_SET_PIXEL_FORMAT, &mut { PIXEL_FORMAT_XRGB8888 })
    }

    pub fn set_geometry(self, mut geometry: Geometry) {
        self.ask(ENVIRONMENT_SET_GEOMETRY, &mut geometry);
    }

    /// Takes the port, the number and the name of each button.
    pub fn name_buttons(self, buttons: impl Iterator<Item = (c_uint, c_uint, &'static CStr)>) {
        let buttons = buttons.map(|(port, id, name)| (port, id, name.as_ptr()));
        let describe = |(port, id, description)| InputDescriptor {
            port,
            device: DEVICE_JOYPAD,
            index: 0,
            id,
            description,
        };
        let mut all: Vec<_> = buttons.chain([(0, 0, null())]).map(describe).collect();
        self.ask(ENVIRONMENT_SET_INPUT_DESCRIPTORS, &mut all[..]);
    }

    /// Keys are polled, so that netplay sees them. But RetroArch takes a callback as the sign of a
    /// core that wants the whole keyboard.
    pub fn claim_keyboard(self) {
        extern "C" fn callback(_: bool, _: c_uint, _: u32, _: u16) {}
        let mut keyboard = KeyboardCallback { callback };
        self.ask(ENVIRONMENT_SET_KEYBOARD_CALLBACK, &mut keyboard);
    }

    /// The older interface is the start of the newer one.
    pub fn offer_disc_control(self, mut control: DiscControl) {
        if !self.ask(ENVIRONMENT_SET_DISK_CONTROL_EXT_INTERFACE, &mut control) {
            self.ask(ENVIRONMENT_SET_DISK_CONTROL_INTERFACE, &mut control);
        }
    }

    /// The front end keeps the pointer until the game is unloaded.
    pub fn map_memory(self, ram: NonNull<[u8]>) {
        // A descriptor's length is a power of two, so each bank of 64K gets one.
        const BANK: usize = 0x10000;
        let describe = |start| MemoryDescriptor {
            flags: MEMDESC_SYSTEM_RAM.into(),
            ptr: ram.as_ptr().cast(),
            offset: start,
            start,
            select: 0,
            disconnect: 0,
            len: BANK,
            addrspace: null(),
        };
        let banks: Vec<_> = (0..ram.len()).step_by(BANK).map(describe).collect();
        let mut map = MemoryMap {
            descriptors: banks.as_ptr(),
            num_descriptors: banks.len() as c_uint,
        };
        self.ask(ENVIRONMENT_SET_MEMORY_MAPS, &mut map);
    }

    /// Its bits are picture, sound, and states that are only for run-ahead or netplay.
    fn uses(self) -> c_uint {
        let mut bits = 0;
        match self.ask(ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &mut bits) {
            true => bits,
            false => 0b011,
        }
    }

    pub fn wanted(self) -> Wanted {
        let bits = self.uses();
        Wanted {
            picture: bits & 0b001 != 0,
            sound: bits & 0b010 != 0,
        }
    }

    /// Whether the state being loaded takes back a guess of run-ahead's or netplay's, unseen by
    /// the player.
    pub fn is_taking_back_a_guess(self) -> bool {
        let mut context = SAVESTATE_CONTEXT_NORMAL;
        match self.ask(ENVIRONMENT_GET_SAVESTATE_CONTEXT, &mut context) {
            true => context != SAVESTATE_CONTEXT_NORMAL,
            false => self.uses() & 0b100 != 0,
        }
    }

    pub fn shut_down(self) {
        self.ask(ENVIRONMENT_SHUTDOWN, &mut ());
    }

    pub fn tell(self, text: &str) {
        self.say(LOG_INFO, text);
    }

    pub fn complain(self, error: &anyhow::Error) {
        self.say(LOG_ERROR, &format!("{error:#}"));
    }

    fn say(self, level: c_uint, text: &str) {
        let text = CString::new(text.replace(char::is_control, " ")).unwrap_or_default();
        let mut logger = abi::LogCallback { log: None };
        self.ask(ENVIRONMENT_GET_LOG_INTERFACE, &mut logger);
        if let Some(log) = logger.log {
            // SAFETY: the format asks for one C string.
            unsafe { log(level, c"[ayocpc] %s\n".as_ptr(), text.as_ptr()) };
        }
        let (msg, frames) = (
            text.as_ptr(),
            100 + 2 * text.count_bytes().min(200) as c_uint,
        );
        self.ask(ENVIRONMENT_SET_MESSAGE, &mut Message { msg, frames });
    }

    pub fn poll_input(self) {
        if let Some(poll) = self.poll {
            // SAFETY: it takes no arguments.
            unsafe { poll() }
        }
    }

    pub fn input(self, port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
        // SAFETY: it takes only numbers.
        (self.input).map_or(0, |input| unsafe { input(port, device, index, id) })
    }

    /// Each row starts `stride` pixels after the one before.
    pub fn show(self, pixels: &[u32], (width, height): (usize, usize), stride: usize) {
        assert!((height - 1) * stride + width <= pixels.len());
        if let Some(video) = self.video {
            let (start, pitch) = (pixels.as_ptr().cast(), stride * size_of::<u32>());
            // SAFETY: every row is in `pixels`.
            unsafe { video(start, width as c_uint, height as c_uint, pitch) }
        }
    }

    pub fn play(self, mut samples: &[[i16; 2]]) {
        while let Some(audio) = self.audio.filter(|_| !samples.is_empty()) {
            // SAFETY: the length is that of the slice.
            match unsafe { audio(samples.as_ptr().cast(), samples.len()) } {
                0 => break,
                taken => samples = samples.get(taken..).unwrap_or_default(),
            }
        }
    }
}
