//! libretro's idea of changing discs: open a tray, choose from a list, and close it.
//!
//! The list starts as the game's sides. A disc in it goes in drive A, and a tape in the deck.

use std::path::PathBuf;

use anyhow::Result;
use ayocpc_session::{Computer, Device};

/// A device, and an index among the names of what it takes.
type Image = (Device, usize);

pub struct Tray {
    /// A place is empty from when the front end adds it until it names a file.
    images: Vec<Option<Image>>,
    /// One that is past the list's end means none.
    pub chosen: usize,
    pub is_open: bool,
    /// Where the last image went.
    device: Device,
}

impl Tray {
    pub fn of_game(cpc: &mut Computer) -> Self {
        let device = cpc.media.main_device();
        let sides = cpc.media.sides(device).into_iter();
        let mut tray = Self {
            images: sides.map(|index| Some((device, index))).collect(),
            chosen: 0,
            is_open: false,
            device,
        };
        tray.follow(cpc);
        tray
    }

    /// Catches up with a machine that has been restarted or given a state.
    pub fn follow(&mut self, cpc: &Computer) {
        let inside = cpc
            .media
            .index_in(self.device)
            .map(|index| (self.device, index));
        self.is_open = inside.is_none() && !self.images.is_empty();
        if inside.is_some() {
            let place = self.images.iter().position(|image| *image == inside);
            self.chosen = place.unwrap_or(self.chosen);
        }
    }

    pub fn count(&self) -> usize {
        self.images.len()
    }

    fn image(&self, place: usize) -> Option<Image> {
        *self.images.get(place)?
    }

    pub fn name(&self, place: usize, cpc: &Computer) -> Option<String> {
        let (device, index) = self.image(place)?;
        Some(cpc.media.names(device).get(index)?.to_string())
    }

    pub fn set_open(&mut self, open: bool, cpc: &mut Computer) -> Result<()> {
        if std::mem::replace(&mut self.is_open, open) == open {
            return Ok(());
        }
        let (media, machine) = (&mut cpc.media, cpc.driver.machine_mut());
        match self.image(self.chosen) {
            _ if open => media.eject(self.device, machine),
            Some((device, index)) => {
                self.device = device;
                media.insert(device, index, machine)
            }
            None => Ok(()),
        }
    }

    pub fn choose(&mut self, place: usize) -> bool {
        if self.is_open {
            self.chosen = place;
        }
        self.is_open
    }

    pub fn add_place(&mut self) {
        self.images.push(None);
    }

    /// With no file, the place is removed.
    pub fn replace(
        &mut self,
        place: usize,
        file: Option<PathBuf>,
        cpc: &mut Computer,
    ) -> Result<bool> {
        match file {
            _ if place >= self.images.len() => return Ok(false),
            Some(file) => self.images[place] = Some(cpc.media.open_beside(&file)?),
            None => {
                self.images.remove(place);
                self.chosen -= usize::from(self.chosen > place);
            }
        }
        Ok(true)
    }
}
