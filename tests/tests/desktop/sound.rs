//! Playing through a PulseAudio server of the test's own, into a null sink.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::window::{Desk, Process, eventually};

/// 62,500 / 125 is 500 Hz, on the middle channel.
const TONE: &str = "10 PRINT\"go\"\n20 SOUND 2,125,3000,15:GOTO 20";
const RECORDED_RATE: usize = 16_000;

fn start_server(desk: &Desk, sink: &str) -> Process {
    let socket = desk.path("pulse-socket");
    let _ = std::fs::remove_file(&socket);
    let mut server = Command::new("pulseaudio");
    server.args([
        "-n",
        "--daemonize=no",
        "--exit-idle-time=-1",
        "--use-pid-file=no",
        "--disable-shm",
    ]);
    server.arg(format!(
        "--load=module-null-sink sink_name=null norewinds=1 {sink}"
    ));
    server.arg(format!(
        "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
        socket.display()
    ));
    server
        .env("HOME", desk.path(""))
        .env("XDG_RUNTIME_DIR", desk.path(""));
    server
        .env_remove("XDG_CONFIG_HOME")
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    let server = Process(server.stderr(Stdio::null()).spawn().unwrap());
    eventually(|| socket.exists(), |&there| there);
    server
}

/// Listens until the pitch over a tenth of a second satisfies `done`. Silence has none.
#[track_caller]
fn listen(desk: &Desk, done: impl Fn(&usize) -> bool) {
    let mut recorder = Command::new("parec");
    recorder.arg(format!(
        "--server=unix:{}",
        desk.path("pulse-socket").display()
    ));
    recorder.args([
        "--device=null.monitor",
        "--format=s16le",
        "--channels=1",
        "--latency-msec=50",
    ]);
    recorder
        .arg(format!("--rate={RECORDED_RATE}"))
        .env("HOME", desk.path(""));
    recorder.stderr(Stdio::null());
    let mut recorder = Process(recorder.stdout(Stdio::piped()).spawn().unwrap());
    let mut recording = recorder.0.stdout.take().unwrap();
    let pitch = || {
        let mut bytes = [0; RECORDED_RATE / 10 * 2];
        recording.read_exact(&mut bytes).unwrap();
        let samples = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| i16::from_le_bytes(pair));
        let signs: Vec<bool> = samples
            .filter(|sample| sample.unsigned_abs() > 100)
            .map(i16::is_positive)
            .collect();
        signs.chunk_by(|one, next| one == next).count() * 10 / 2
    };
    eventually(pitch, done);
}

#[test]
#[cfg_attr(
    not(all(xvfb, amstrad_roms, pulseaudio)),
    ignore = "needs Xvfb, PulseAudio and Amstrad's ROMs"
)]
fn sound_follows_a_device_that_comes_goes_and_changes() {
    let in_tune = |pitch: &usize| pitch.abs_diff(500) <= 10;
    let mut desk = Desk::new();
    let socket = desk.path("pulse-socket");
    desk.write(
        "alsa.conf",
        format!(
            "pcm.default {{ type pulse server \"unix:{}\" }}",
            socket.display()
        ),
    );
    desk.write("tone.bas", TONE);
    // A long delay, so that a busy machine still plays a tenth of a second whole.
    desk.write("config/ayocpc/settings.toml", "latency = 250");
    desk.start(&["tone.bas"]);
    desk.expect_message("No sound device");

    let server = start_server(&desk, "rate=48000 format=float32le channels=6");
    listen(&desk, in_tune);
    desk.act("key alt+u");
    listen(&desk, |&pitch| pitch == 0);
    desk.act("key alt+u");
    drop(server);
    eventually(
        || desk.read("messages"),
        |messages| messages.matches("No sound device").count() == 2,
    );

    let _server = start_server(&desk, "rate=22050 format=u8 channels=1");
    listen(&desk, in_tune);
    assert_eq!(
        desk.stop().lines().count(),
        4,
        "each change is told once, and ALSA says nothing"
    );
}
