//! Saving and restoring a state beside emulating a frame, with Ayo running from its disc.

use ayocpc_cpc::Machine;
use ayocpc_media::Disc;
use ayocpc_tests::{Firmware, Model, boot};
use divan::Bencher;

fn main() {
    divan::main();
}

fn playing_ayo() -> Machine {
    let mut cpc = boot(Model::Cpc6128, Firmware::Builtin);
    let disc = Disc::from_dsk(ayocpc_disks::AYO_DSK).expect("our own disc");
    (cpc.machine_mut().fdc_mut().expect("a 6128").drive_mut(0)).insert(disc, true);
    cpc.type_text("RUN\"AYO\n").expect("plain text");
    cpc.until("START GAME", 60.0).expect("Ayo starts");
    Machine::from_state(&cpc.machine().state()).expect("its own state")
}

#[divan::bench(sample_count = 2000)]
fn frame(bencher: Bencher) {
    let mut machine = playing_ayo();
    bencher.bench_local(|| machine.run_frame());
}

#[divan::bench(sample_count = 2000)]
fn save_and_restore(bencher: Bencher) {
    let mut machine = playing_ayo();
    bencher.bench_local(|| machine.restore(&machine.state()));
}
