//! The program on an X server of its own, worked as a user works it.
//!
//! Nothing here waits for a fixed time: each step waits for its effect.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use ayocpc_tests::windows_program;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(90);
pub const SCREEN: (usize, usize) = (1024, 768);

/// Looks until `done` is satisfied, and returns what it saw then.
#[track_caller]
pub fn eventually<T: Debug>(mut look: impl FnMut() -> T, done: impl Fn(&T) -> bool) -> T {
    let began = Instant::now();
    loop {
        let seen = look();
        if done(&seen) {
            return seen;
        }
        assert!(
            began.elapsed() < PATIENCE,
            "waited in vain; last saw {seen:?}"
        );
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// A child that does not outlive the test.
pub struct Process(pub Child);

impl Process {
    /// Asks it to end, and says whether it ended well.
    pub fn terminate(&mut self) -> bool {
        self.end_with("TERM")
    }

    fn end_with(&mut self, signal: &str) -> bool {
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", self.0.id()))
                .status();
        }
        self.0.wait().is_ok_and(|status| status.success())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.0.kill();
        }
        self.terminate();
    }
}

/// A running Wine is bound to the display that it first met. This ends only that of `WINEPREFIX`,
/// which `cargo xtask wine` made.
pub fn stop_wine() {
    if windows_program().is_some() {
        for option in ["--kill", "--wait"] {
            Command::new("wineserver").arg(option).status().unwrap();
        }
    }
}

/// An X server and a home folder, with no sound device until a test provides one.
pub struct Desk {
    // Fields are dropped in order, and the program must go before its server.
    program: Option<Process>,
    manager: Option<Process>,
    server: Process,
    display: String,
    home: TempDir,
    window: String,
}

impl Desk {
    pub fn new() -> Self {
        stop_wine();
        let home = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-dpi",
                "96",
                "-screen",
                "0",
            ])
            .arg(format!("{}x{}x24", SCREEN.0, SCREEN.1))
            .arg("-fbdir")
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        let desk = Self {
            program: None,
            manager: None,
            server: Process(server),
            display,
            home,
            window: String::new(),
        };
        desk.write("alsa.conf", "");
        desk
    }

    /// With the program at the Ready prompt.
    pub fn at_the_prompt() -> Self {
        let mut desk = Self::new();
        desk.start(&["--no-autorun"]);
        desk.expect_output("Ready");
        desk
    }

    /// With the program running a listing that has printed "go".
    pub fn running(listing: &str, arguments: &[&str]) -> Self {
        let mut desk = Self::new();
        desk.write("test.bas", listing);
        desk.start(&[&["test.bas"], arguments].concat());
        desk.expect_output("go");
        desk
    }

    /// winit leaves full screen to a window manager, which most tests do without.
    pub fn start_window_manager(&mut self) {
        let frameless = "<application class='*'><decor>no</decor></application>";
        let settings =
            format!("<openbox_config><applications>{frameless}</applications></openbox_config>");
        self.write(".config/openbox/rc.xml", settings);
        let mut manager = Command::new("openbox");
        manager
            .env("DISPLAY", &self.display)
            .env("HOME", self.home.path());
        manager.args(["--sm-disable", "--startup", "touch managed"]);
        manager.env_remove("XDG_CONFIG_HOME").stdout(Stdio::null());
        manager.current_dir(self.home.path()).stderr(Stdio::null());
        self.manager = Some(Process(manager.spawn().unwrap()));
        eventually(|| self.path("managed").exists(), |&is_ready| is_ready);
    }

    #[cfg(feature = "winit")]
    pub fn display(&self) -> &str {
        &self.display
    }

    #[cfg(feature = "winit")]
    pub fn window_id(&self) -> u32 {
        self.window.parse().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read(self.path(name))
            .unwrap_or_default()
            .into_iter()
            .map(char::from)
            .collect()
    }

    pub fn start(&mut self, arguments: &[&str]) {
        let _ = fs::remove_file(self.path("transcript"));
        let mut program = ayocpc_tests::program_at(self.home.path());
        program
            .current_dir(self.home.path())
            .args(["--transcript", "transcript"])
            .args(arguments);
        program
            .env("DISPLAY", &self.display)
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        program.stderr(File::create(self.path("messages")).unwrap());
        self.program = Some(Process(program.spawn().unwrap()));
        self.focus();
    }

    /// Finds the window and gives it the keyboard, as a window manager would.
    pub fn focus(&mut self) {
        let search = || {
            self.tool(
                "xdotool",
                &["search", "--onlyvisible", "--name", "CPC.*ayocpc"],
            )
        };
        let (found, _) = eventually(
            || (search(), self.read("messages")),
            |(found, _)| !found.is_empty(),
        );
        self.window = found.trim().to_owned();
        self.on_window("windowfocus", &[]);
    }

    /// Ends the program as closing its terminal would, and returns what it printed.
    pub fn stop(&mut self) -> String {
        // Wine passes only this one on, as Ctrl-C.
        let signal = windows_program().map_or("TERM", |_| "INT");
        assert!(
            self.program.take().unwrap().end_with(signal),
            "{}",
            self.read("messages")
        );
        self.read("messages")
    }

    pub fn kill(&mut self) {
        self.program.take().unwrap().end_with("KILL");
    }

    pub fn lose_the_display(&mut self) {
        self.server.terminate();
        self.exit_code();
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        let program = &mut self.program.as_mut().unwrap().0;
        eventually(|| program.try_wait().unwrap(), Option::is_some)
            .unwrap()
            .code()
    }

    pub fn tool(&self, name: &str, arguments: &[&str]) -> String {
        let output = Command::new(name)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Runs xdotool commands, such as `keydown a key Return`.
    pub fn act(&self, commands: &str) {
        self.tool("xdotool", &commands.split_whitespace().collect::<Vec<_>>());
    }

    pub fn on_window(&self, command: &str, arguments: &[&str]) -> String {
        self.tool("xdotool", &[&[command, &self.window], arguments].concat())
    }

    pub fn click(&self, x: usize, y: usize) {
        self.act(&format!(
            "mousemove --window {} {x} {y} click 1",
            self.window
        ));
    }

    pub fn type_line(&self, text: &str) {
        self.tool("xdotool", &["type", "--", text]);
        self.act("key Return");
    }

    /// Opens the menu, and searches for and chooses each row in turn.
    pub fn choose(&self, rows: &[&str]) {
        self.act("key F12");
        rows.iter().for_each(|row| self.type_line(row));
    }

    /// The clipboard holds the text for as long as the result is kept.
    pub fn copy(&self, text: &str) -> Process {
        let mut owner = Command::new("xclip");
        owner
            .args(["-quiet", "-selection", "clipboard"])
            .env("DISPLAY", &self.display);
        let mut owner = owner
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        owner
            .stdin
            .take()
            .unwrap()
            .write_all(text.as_bytes())
            .unwrap();
        eventually(|| self.clipboard(), |copied| copied == text);
        Process(owner)
    }

    pub fn clipboard(&self) -> String {
        self.tool("xclip", &["-out", "-selection", "clipboard"])
    }

    /// Copies the screen's text until it satisfies `done`.
    #[track_caller]
    pub fn screen_text(&self, done: impl Fn(&String) -> bool) -> String {
        let copy = || {
            self.act("key alt+c");
            self.clipboard()
        };
        eventually(copy, done)
    }

    #[track_caller]
    pub fn expect_output(&self, text: &str) {
        eventually(|| self.read("transcript"), |output| output.contains(text));
    }

    #[track_caller]
    pub fn expect_last_line(&self, line: &str) {
        eventually(
            || self.read("transcript"),
            |output| output.lines().last() == Some(line),
        );
    }

    #[track_caller]
    pub fn expect_message(&self, text: &str) {
        eventually(|| self.read("messages"), |messages| messages.contains(text));
    }

    #[track_caller]
    pub fn expect_title(&self, text: &str) {
        eventually(
            || self.on_window("getwindowname", &[]),
            |title| title.contains(text),
        );
    }

    /// The whole screen as 0x00RRGGBB, from the end of the server's XWD file.
    pub fn pixels(&self) -> Vec<u32> {
        let file = fs::read(self.path("Xvfb_screen0")).unwrap();
        let (pixels, _) = file[file.len() - SCREEN.0 * SCREEN.1 * 4..].as_chunks();
        pixels
            .iter()
            .map(|&bytes| u32::from_le_bytes(bytes) & 0xff_ffff)
            .collect()
    }
}
