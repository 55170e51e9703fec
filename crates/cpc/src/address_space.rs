//! All the RAM and ROM, and a window onto it for each 16K quarter of the CPU's address space.
//!
//! The windows are raw pointers. The safe form, a base plus a masked offset, costs two more host
//! instructions and a register in each of the 15,000 or so accesses in a frame.
#![allow(unsafe_code)]

use std::hint::cold_path;
use std::ptr::NonNull;

use ayocpc_z80::LONGEST_INSTRUCTION;

pub const QUARTER: usize = 0x4000;

/// The last bytes of a quarter, in which an instruction might run on into the next.
const MARGIN: usize = LONGEST_INSTRUCTION.next_power_of_two();

/// A host pointer to the byte that the CPU would read at some address. Quarters start `MARGIN`
/// bytes past a multiple of 16K in the host's memory, so the pointer alone shows if it is in a
/// margin.
#[derive(Clone, Copy)]
pub struct Cursor(*const u8);

impl Cursor {
    #[inline(always)]
    pub fn is_in_margin(self) -> bool {
        self.0.addr() as u32 & (QUARTER - MARGIN) as u32 == 0
    }

    /// `None` if that would leave its quarter.
    #[inline(always)]
    pub fn moved_by(self, offset: i8) -> Option<Self> {
        let moved = self.0.wrapping_offset(offset.into());
        let quarter = |place: *const u8| place.addr().wrapping_sub(MARGIN) / QUARTER;
        (quarter(moved) == quarter(self.0)).then_some(Self(moved))
    }
}

pub struct AddressSpace {
    /// This is owned, but is not a `Box`, whose every use would make the windows invalid pointers.
    allocation: NonNull<[u8]>,
    /// The part of it that is in use.
    bytes: NonNull<[u8]>,
    /// The read window that the last cursor was made from, to turn that cursor back to an address.
    cursor_window: usize,
    /// A window plus any CPU address in its quarter points into `bytes`.
    read_windows: [*mut u8; 4],
    write_windows: [*mut u8; 4],
}

// SAFETY: the pointers lead only into the address space's own bytes, and writing takes `&mut self`.
unsafe impl Send for AddressSpace {}
// SAFETY: as above.
unsafe impl Sync for AddressSpace {}

impl AddressSpace {
    /// Every window shows the first quarter until it is moved.
    pub fn new(quarters: usize) -> Self {
        let allocation = vec![0; (quarters + 1) * QUARTER].into_boxed_slice();
        let allocation = NonNull::from(Box::leak(allocation));
        let start = allocation.cast::<u8>();
        // SAFETY: less than the spare quarter is skipped.
        let start = unsafe { start.add(MARGIN.wrapping_sub(start.addr().get()) % QUARTER) };
        let mut space = Self {
            allocation,
            bytes: NonNull::slice_from_raw_parts(start, quarters * QUARTER),
            cursor_window: 0,
            read_windows: [std::ptr::null_mut(); 4],
            write_windows: [std::ptr::null_mut(); 4],
        };
        for quarter in 0..4 {
            space.read_from(quarter, 0);
            space.write_to(quarter, 0);
        }
        space
    }

    fn window(&self, quarter: usize, source: usize) -> *mut u8 {
        assert!(source < self.bytes.len() / QUARTER);
        let start = self
            .bytes
            .as_ptr()
            .cast::<u8>()
            .wrapping_add(source * QUARTER);
        start.wrapping_sub(quarter * QUARTER)
    }

    /// Makes reads in `quarter` come from the 16K of `bytes` whose number is `source`.
    pub fn read_from(&mut self, quarter: usize, source: usize) {
        self.read_windows[quarter] = self.window(quarter, source);
    }

    pub fn write_to(&mut self, quarter: usize, source: usize) {
        self.write_windows[quarter] = self.window(quarter, source);
    }

    #[inline(always)]
    fn locate(&self, windows: &[*mut u8; 4], address: u16) -> *mut u8 {
        let place = windows[usize::from(address) / QUARTER].wrapping_add(address.into());
        debug_assert!(self.holds(place, address));
        place
    }

    /// Whether `place` is in `bytes`, and as far into a quarter of them as `address` is into its own.
    fn holds(&self, place: *const u8, address: u16) -> bool {
        let offset = place.addr().wrapping_sub(self.bytes.addr().get());
        offset < self.bytes.len() && offset % QUARTER == usize::from(address) % QUARTER
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        // SAFETY: a window plus an address in its quarter points into `bytes`.
        unsafe { *self.locate(&self.read_windows, address) }
    }

    #[inline(always)]
    pub fn read_word(&self, address: u16) -> u16 {
        if straddles(address) {
            cold_path();
            return u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))]);
        }
        // SAFETY: as in `read`, for both bytes.
        u16::from_le_bytes(unsafe { *self.locate(&self.read_windows, address).cast() })
    }

    /// A cursor at `address`. It does not follow a change of paging, so make a new one then.
    #[inline(always)]
    pub fn cursor(&mut self, address: u16) -> Cursor {
        let window = self.read_windows[usize::from(address) / QUARTER];
        self.cursor_window = window.addr();
        Cursor(window.wrapping_add(address.into()))
    }

    /// The CPU address of `cursor`, which must be the one that was made last.
    #[inline(always)]
    pub fn address_of(&self, cursor: Cursor) -> u16 {
        cursor.0.addr().wrapping_sub(self.cursor_window) as u16
    }

    /// Reads `N` bytes, and moves `cursor` past them.
    ///
    /// # Safety
    ///
    /// `cursor` must come from this address space, and have that many bytes left in its quarter.
    #[inline(always)]
    pub unsafe fn take<const N: usize>(&self, cursor: &mut Cursor) -> [u8; N] {
        let address = self.address_of(*cursor);
        debug_assert!(self.holds(cursor.0, address));
        debug_assert!(usize::from(address) % QUARTER + N < QUARTER - MARGIN + LONGEST_INSTRUCTION);
        let bytes = std::mem::replace(cursor, Cursor(cursor.0.wrapping_add(N))).0;
        // SAFETY: by the caller's promise they are among the address space's own.
        unsafe { *bytes.cast() }
    }

    /// The eight bytes at `cursor`, with the first lowest.
    ///
    /// # Safety
    ///
    /// `cursor` must come from this address space, and not be in a margin.
    #[inline(always)]
    pub unsafe fn look_ahead(&self, cursor: Cursor) -> u64 {
        let address = self.address_of(cursor);
        debug_assert!(self.holds(cursor.0, address));
        debug_assert!(usize::from(address) % QUARTER < QUARTER - MARGIN);
        // SAFETY: by the caller's promise a margin's length of the quarter is left.
        u64::from_le_bytes(unsafe { *cursor.0.cast::<[u8; MARGIN]>() })
    }

    /// What a write to `address` would replace.
    #[inline(always)]
    pub fn read_beneath(&self, address: u16) -> u8 {
        // SAFETY: as in `read`.
        unsafe { *self.locate(&self.write_windows, address) }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        // SAFETY: as in `read`.
        unsafe { *self.locate(&self.write_windows, address) = value }
    }

    /// Writes nothing and returns false if the two bytes are in different quarters.
    #[inline(always)]
    pub fn write_word(&mut self, address: u16, value: u16) -> bool {
        if straddles(address) {
            cold_path();
            return false;
        }
        // SAFETY: as in `read`, for both bytes.
        unsafe { *self.locate(&self.write_windows, address).cast() = value.to_le_bytes() }
        true
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the address space owns them, and nothing writes while it is borrowed.
        unsafe { self.bytes.as_ref() }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: the address space owns them, and is borrowed exclusively.
        unsafe { self.bytes.as_mut() }
    }
}

impl Drop for AddressSpace {
    fn drop(&mut self) {
        // SAFETY: it was leaked in `new`, and is freed only here.
        drop(unsafe { Box::from_raw(self.allocation.as_ptr()) });
    }
}

/// Whether the word at `address` lies in two quarters.
#[inline(always)]
fn straddles(address: u16) -> bool {
    usize::from(address.wrapping_add(1)).is_multiple_of(QUARTER)
}
