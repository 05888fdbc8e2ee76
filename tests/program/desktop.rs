//! The real program in a window on a display of its own, worked with real mouse and key events.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// Only so that a fault fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(75);

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Option<Running>,
    display: String,
    home: TempDir,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        Self::sized("1280x720")
    }

    pub fn sized(screen: &str) -> Self {
        // Software rendering takes every core, so windows take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", &format!("{screen}x24"), "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("window tests need Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        // Saves must work in a home folder with letters from outside ASCII.
        let home = TempDir::with_prefix("drumhead-zoë-").unwrap();
        Self { game: None, display: format!(":{}", number.trim()), home, _server: server, _turn: turn }
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn drumhead(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_drumhead"))
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home()).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.home()).env("XDG_RUNTIME_DIR", self.home());
        command.env("DRUMHEAD_TEST_SEED", env::var_os("DRUMHEAD_TEST_SEED").unwrap_or("1".into()));
        command
    }

    pub fn open(arguments: &str) -> Self {
        let mut desktop = Self::new();
        desktop.launch(arguments);
        desktop
    }

    /// Any game that is running is killed first, as if it had crashed.
    pub fn launch(&mut self, arguments: &str) {
        self.start(self.drumhead().args(arguments.split_whitespace()).args(["--size", "1280x720"]));
        // With no window manager, nothing else gives the window the keyboard.
        self.xdotool("search --sync --name ^Drumhead$ windowmove 0 0 windowfocus --sync");
    }

    pub fn start(&mut self, game: &mut Command) {
        self.game = None;
        _ = fs::remove_file(self.home().join("probe.json"));
        self.game = Some(Running(game.args(["--probe", "probe.json"]).spawn().unwrap()));
        self.wait_for("a table", |seen| seen["table"].is_object() || seen["map"].is_object());
    }

    pub fn signal(&self, name: &str) {
        self.run("sh", &["-c", &format!("kill -{name} {}", self.game.as_ref().unwrap().0.id())]);
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        let game = &mut self.game.as_mut().unwrap().0;
        eventually("the game's end", || game.try_wait().unwrap()).code()
    }

    /// What a program on this display prints.
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output().expect("`scripts/prepare --tests` installs it");
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The names in one of the player's own folders.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.home().join("drumhead").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().into_string().unwrap()).filter(|name| !name.starts_with('.')).collect()
    }

    /// Waits for the editor to rest on a text of which something is so.
    pub fn draft_where(&mut self, what: &str, is_so: impl Fn(&str) -> bool) -> String {
        let seen = self.wait_for(what, |seen| seen["settled"] == true && seen["draft"].as_str().is_some_and(&is_so));
        seen["draft"].as_str().unwrap().into()
    }

    pub fn press_all(&mut self, widgets: &[&str]) {
        widgets.iter().for_each(|widget| self.press(widget));
    }

    pub fn with_file(self, path: &str, text: &str) -> Self {
        let path = self.home().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    /// One of the kernel's files about the game's process.
    pub fn process(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.game.as_ref().unwrap().0.id())).unwrap()
    }

    pub fn threads(&self) -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.game.as_ref().unwrap().0.id())).unwrap().flatten();
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("comm")).ok()).collect()
    }

    pub fn xdotool(&self, commands: &str) {
        let status = Command::new("xdotool").args(commands.split_whitespace()).env("DISPLAY", &self.display).status();
        assert!(status.expect("window tests need xdotool").success(), "xdotool {commands}");
    }

    pub fn look(&self) -> Value {
        fs::read(self.home().join("probe.json")).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    pub fn wait_for(&mut self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let seen = self.look();
            if is_so(&seen) {
                return seen;
            }
            assert_eq!(self.game.as_mut().unwrap().0.try_wait().unwrap(), None, "the game ended before {what}");
            assert!(start.elapsed() < PATIENCE, "never saw {what}; the prompt is {}", seen["prompt"]);
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits for something to be so of the table, with the window at rest.
    pub fn table_where(&mut self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        self.wait_for(what, |seen| seen["settled"] == true && is_so(&seen["table"]))["table"].take()
    }

    pub fn press(&mut self, widget: &str) {
        let seen = self.wait_for(widget, |seen| {
            seen["widgets"][widget].is_array() && (seen["settled"] == true || seen["table"]["caught_up"] == false)
        });
        self.click_in(&seen["widgets"][widget]);
    }

    pub fn click_in(&mut self, rect: &Value) {
        let seen = self.look();
        self.xdotool(&format!("{} click 1", point_at(rect)));
        // Until then, the probe still describes the window as it was before the click.
        self.wait_for("the click", |now| now["clicks"].as_u64() > seen["clicks"].as_u64());
    }

    /// The xdotool command that puts the pointer on a cell.
    pub fn over(&self, cell: &Value) -> String {
        point_at(rect_of(&self.look(), cell))
    }

    /// Clicks a cell, and waits for the window to have dealt with that.
    pub fn tap(&mut self, cell: [i8; 2]) {
        let seen = self.wait_for("rest", |seen| seen["settled"] == true);
        self.click_in(rect_of(&seen, &cell.into()));
    }

    pub fn says(&mut self, words: &str) -> Value {
        self.wait_for(words, |seen| {
            ["prompt", "tooltip"].iter().any(|it| seen[it].as_str().is_some_and(|said| said.contains(words)))
        })
    }

    /// Waits for a panel to have this line.
    pub fn notes(&mut self, line: &str) -> Value {
        self.wait_for(line, |seen| {
            seen["settled"] == true && seen["notes"].as_array().is_some_and(|all| all.contains(&line.into()))
        })
    }

    /// Rests the pointer on a cell.
    pub fn point(&mut self, cell: [i8; 2]) -> Value {
        self.xdotool(&self.over(&cell.into()));
        self.wait_for("the pointer", |seen| seen["settled"] == true && seen["table"]["cursor"] == Value::from(cell))
    }

    pub fn click(&self, cell: &Value) {
        self.xdotool(&format!("{} click 1", self.over(cell)));
    }

    /// Waits for the window to have had them all, so that a click that follows does not share their frame.
    pub fn keys(&mut self, keys: &str) {
        let in_all = self.look()["keys"].as_u64().unwrap() + keys.split_whitespace().count() as u64;
        self.xdotool(&format!("key --delay 0 {keys}"));
        self.wait_for("the keys", |now| now["keys"].as_u64() >= Some(in_all));
    }

    /// Letters and digits only, since those are the names of their keys.
    pub fn type_in(&mut self, field: &str, text: &str) {
        self.press(field);
        self.keys(&spelt(text));
    }

    pub fn retype(&mut self, field: &str, text: &str) {
        self.press(field);
        self.keys(&format!("End {} {}", "BackSpace ".repeat(16), spelt(text)));
    }

    /// The times that the game's main thread has been woken.
    pub fn wakings(&self) -> u64 {
        let status = self.process("status");
        status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:")).unwrap().trim().parse().unwrap()
    }
}

pub fn eventually<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn spelt(text: &str) -> String {
    text.chars().flat_map(|letter| [letter, ' ']).collect()
}

fn rect_of<'a>(seen: &'a Value, cell: &Value) -> &'a Value {
    &seen[if seen["map"].is_object() { "map" } else { "table" }]["cells"][format!("{},{}", cell[0], cell[1])]
}

fn point_at(rect: &Value) -> String {
    let [x, y, width, height] = [0, 1, 2, 3].map(|index| rect[index].as_i64().unwrap());
    format!("mousemove {} {}", x + width / 2, y + height / 2)
}

/// The id and state of the unit with this name.
pub fn unit<'a>(table: &'a Value, name: &str) -> (usize, &'a Value) {
    let units = table["units"].as_array().unwrap();
    let id = units.iter().position(|unit| unit["name"] == name).unwrap();
    (id, &units[id]["state"])
}
