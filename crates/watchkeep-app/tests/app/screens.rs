//! The game on a real X server, terminal and sound library. `.ci/run` installs what these need.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Folder, PROGRAM};

const THIEF_GREEN: &str = "#2CC7A8";
const WON_CARD_BLUE: &str = "#4FD6FF";

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..300 {
        if holds() {
            return;
        }
        sleep(Duration::from_millis(100));
    }
    panic!("gave up waiting until {what}");
}

fn stdout_of(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.output().expect("the tool is installed").stdout).into()
}

struct Desktop {
    _server: Running,
    display: String,
}

impl Desktop {
    fn start() -> Self {
        let args =
            ["-displayfd", "1", "-screen", "0", "1180x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Running(Command::new("Xvfb").args(args).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}") }
    }

    fn tool(&self, line: &str) -> String {
        let mut words = line.split(' ');
        stdout_of(Command::new(words.next().unwrap()).args(words).env("DISPLAY", &self.display))
    }

    /// Whether the area, as `WIDTHxHEIGHT+X+Y`, has so many pixels of that colour.
    fn shows(&self, area: &str, color: &str, at_least: usize) -> bool {
        self.tool(&format!("import -window root -crop {area} -depth 8 txt:-"))
            .matches(color)
            .count()
            >= at_least
    }
}

/// A sound card that writes what it is given to a file.
fn record_sound(folder: &Path) -> std::path::PathBuf {
    let sound = folder.join("sound.raw");
    let card = format!(
        "pcm.!default {{ type file; slave.pcm {{ type null }}; file {sound:?}; format raw }}"
    );
    fs::write(folder.join("alsa.conf"), card).unwrap();
    sound
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and ALSA"]
fn a_level_is_edited_saved_played_and_won_in_a_real_window() {
    let desktop = Desktop::start();
    let folder = Folder::with(&[("room.txt", "P....\n.....\n.....\n.....\n.S.AG\n")]);
    let sound = record_sound(folder.0.path());
    let mut command = folder.command("sentry room.txt --editor --turn");
    command
        .env("DISPLAY", &desktop.display)
        .env("ALSA_CONFIG_PATH", folder.0.path().join("alsa.conf"));
    let mut app = Running(command.spawn().unwrap());

    // Five cells of 110 pixels, centred in the window, which fills the screen.
    eventually("the thief is drawn", || desktop.shows("110x110+315+85", THIEF_GREEN, 200));
    let window = desktop.tool("xdotool search --name ^Watchkeep$");
    desktop.tool(&format!("xdotool windowfocus --sync {}", window.trim()));
    let at = |x: i32, y: i32| format!("mousemove {} {}", 370 + 110 * x, 140 + 110 * y);
    for gesture in [
        format!("{} mousedown 1 {} mouseup 1", at(0, 3), at(4, 3)),
        format!("{} click 3", at(2, 1)),
        format!("{} keydown ctrl click 1 keyup ctrl", at(1, 1)),
        format!("{} keydown shift click 1 keyup shift", at(3, 1)),
        format!("{} keydown ctrl click 3 keyup ctrl", at(0, 4)),
        format!("{} keydown shift click 3 keyup shift", at(4, 4)),
        "key s".into(),
    ] {
        desktop.tool(&format!("xdotool {gesture}"));
    }
    let saved = || fs::read_to_string(folder.0.path().join("room.txt")).unwrap();
    eventually("the level is saved", || saved() != "P....\n.....\n.....\n.....\n.S.AG\n");
    assert_eq!(saved(), ".....\n.P~G.\n.....\n#####\nS...A\n");

    let is_silent = || fs::read(&sound).unwrap().iter().all(|&byte| byte == 0);
    let shows_the_won_card = || desktop.shows("80x300+340+200", WON_CARD_BLUE, 100);
    let shows_the_editors_tools = || desktop.shows("200x40+0+80", "#14685C", 1000);
    assert!(shows_the_editors_tools());
    desktop.tool("xdotool key space");
    eventually("the game begins", || !shows_the_editors_tools());
    assert!(is_silent() && !shows_the_won_card());
    desktop.tool("xdotool key Right Right");
    eventually("the game is won", shows_the_won_card);
    eventually("the win is heard", || !is_silent());

    desktop.tool("xdotool key Escape");
    eventually("the editor is back", shows_the_editors_tools);
    desktop.tool("xdotool key Escape");
    eventually("the menu is up", || !shows_the_editors_tools());
    desktop.tool("xdotool key q");
    eventually("the program ends", || app.0.try_wait().unwrap().is_some());
    assert!(app.0.wait().unwrap().success());
}

struct Terminal(Folder);

impl Terminal {
    fn tmux(&self, args: &[&str]) -> String {
        let folder = self.0.0.path();
        let mut command = Command::new("tmux");
        command
            .args(["-f", "/dev/null", "-S"])
            .arg(folder.join("socket"))
            .args(args)
            .current_dir(folder);
        stdout_of(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
    }

    fn press(&self, keys: &str) {
        self.tmux(&[&["send-keys"], &keys.split_whitespace().collect::<Vec<_>>()[..]].concat());
    }

    #[track_caller]
    fn expect(&self, words: &str) {
        eventually(&format!("the terminal shows {words:?}"), || {
            self.tmux(&["capture-pane", "-p"]).contains(words)
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_first_level_is_won_by_keys_in_a_real_terminal() {
    let terminal = Terminal(Folder::with(&[]));
    let script = format!("'{PROGRAM}' turn; echo exit $?; stty -a | grep -o ' icanon'; sleep 60");
    terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
    terminal.expect("The Loose Board");
    terminal.press("Up Up Up Up v");
    terminal.expect("Sentry 0: investigate, stack (2, 2)");
    terminal.expect("S?");
    terminal.press(&("Down ".repeat(4) + &"Right ".repeat(20)));
    terminal.expect("You won");
    terminal.press("Enter");
    terminal.expect("The Long Gallery");

    // Neither a chord nor a move that would come to nothing plays a turn.
    terminal.press("C-a M-Left c");
    terminal.expect("There is no open door beside you.");
    terminal.expect("After 0 turns");

    // In real time the turns go on without keys.
    terminal.press("t Down");
    let screen = || terminal.tmux(&["capture-pane", "-p"]);
    let turns = || screen().split_once("After ")?.1.split(' ').next()?.parse::<u32>().ok();
    eventually("five turns have passed", || turns() >= Some(5));
    terminal.press("C-c");
    terminal.expect("exit 0\n icanon");
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_leaves_the_terminal_as_it_was() {
    for (signal, code) in [("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let terminal = Terminal(Folder::with(&[("a.txt", "P...G\n..\n")]));
        let game = format!(r#"sh -c 'echo $$ >pid; exec "{PROGRAM}" sentry a.txt --turn'"#);
        let script =
            format!("trap : INT; {game}; echo exit $?; stty -a | grep -o ' icanon'; sleep 60");
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        terminal.expect("Q quit");
        terminal.expect("this row is short");
        let pid = fs::read_to_string(terminal.0.0.path().join("pid")).unwrap();
        stdout_of(Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")]));
        terminal.expect(&format!("exit {code}\n icanon"));
        assert_eq!(terminal.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag}"]), "0 1\n");
    }
}
