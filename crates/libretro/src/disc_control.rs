//! The functions behind the front end's disc menu.
#![allow(unsafe_code, reason = "libretro is a C interface")]

use std::ffi::{c_char, c_uint};

use crate::abi::{DiscControl, GameInfo};
use crate::boundary::with_game;
use crate::front_end::path_from;

/// A game always starts from its first disc, so there is no first image to set and none to keep.
pub const CALLBACKS: DiscControl = DiscControl {
    set_eject_state,
    get_eject_state,
    get_image_index,
    set_image_index,
    get_num_images,
    replace_image_index,
    add_image_index,
    set_initial_image: None,
    get_image_path: None,
    get_image_label,
};

extern "C" fn set_eject_state(open: bool) -> bool {
    with_game(|game, _| (game.tray.set_open(open, &mut game.session.cpc)).map(|()| true))
}

extern "C" fn get_eject_state() -> bool {
    with_game(|game, _| Ok(game.tray.is_open))
}

extern "C" fn get_image_index() -> c_uint {
    with_game(|game, _| Ok(game.tray.chosen as c_uint))
}

extern "C" fn set_image_index(index: c_uint) -> bool {
    with_game(|game, _| Ok(game.tray.choose(index as usize)))
}

extern "C" fn get_num_images() -> c_uint {
    with_game(|game, _| Ok(game.tray.count() as c_uint))
}

unsafe extern "C" fn replace_image_index(index: c_uint, image: *const GameInfo) -> bool {
    // SAFETY: it is null, or the front end's description of the image.
    let path = unsafe { image.as_ref().and_then(|image| path_from(image.path)) };
    with_game(|game, _| (game.tray).replace(index as usize, path, &mut game.session.cpc))
}

extern "C" fn add_image_index() -> bool {
    with_game(|game, _| {
        game.tray.add_place();
        Ok(true)
    })
}

unsafe extern "C" fn get_image_label(index: c_uint, label: *mut c_char, room: usize) -> bool {
    let name = with_game(|game, _| Ok(game.tray.name(index as usize, &game.session.cpc)));
    let Some(name) = name.filter(|_| !label.is_null() && room > 0) else {
        return false;
    };
    let text = [&name.as_bytes()[..name.floor_char_boundary(room - 1)], &[0]].concat();
    // SAFETY: it is no longer than the room that the front end has made.
    unsafe { label.copy_from_nonoverlapping(text.as_ptr().cast(), text.len()) };
    true
}
