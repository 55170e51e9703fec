//! `--watch`: starting the program again when it has been rebuilt.

use std::path::PathBuf;

use ayocpc_session::Setup;
use ayocpc_ui::{App, Platform};

use crate::watching::{Stamps, Watch};

pub struct Rebuilds {
    setup: Setup,
    files: Vec<PathBuf>,
    watch: Watch,
    saves_seen: u64,
}

impl Rebuilds {
    pub fn new(setup: &Setup) -> Self {
        let files = setup.inputs();
        Self {
            setup: setup.clone(),
            watch: Watch::new(Stamps::of(&files)),
            files,
            saves_seen: 0,
        }
    }

    /// If the new files cannot be used, the old program runs on until they change again.
    pub fn follow(&mut self, app: &mut App<impl Platform>) {
        let (saves, look) = (app.session.cpc.media.saves_to_folders, || {
            Stamps::of(&self.files)
        });
        if std::mem::replace(&mut self.saves_seen, saves) != saves {
            self.watch = Watch::new(look());
        } else if self.watch.is_rebuilt(look)
            && let Err(error) = app.start_rebuilt(&self.setup)
        {
            app.notices.error(format!("{error:#}"));
        }
    }
}
