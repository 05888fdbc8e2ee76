//! Small screens, a window manager with a mind of its own, and a sound device that fails.

use std::{fs, process::Stdio};

use crate::{
    desktop::{Desktop, Running, eventually},
    folder::text,
};

#[test]
fn the_window_leaves_room_for_a_title_bar_and_a_taskbar() {
    for (screen, scale, tallest) in
        [("1366x768", "1", 768 - 80), ("1920x1080", "1.5", 1080 - 120), ("1920x1080", "1", 720)]
    {
        let mut desktop = Desktop::sized(screen);
        desktop.start(desktop.drumhead().args(["play", "first-shots"]).env("WINIT_X11_SCALE_FACTOR", scale));
        let seen = desktop.wait_for("rest", |seen| seen["settled"] == true);
        let geometry = desktop.run("xdotool", &["search", "--name", "^Drumhead$", "getwindowgeometry", "--shell"]);
        let height: u64 = geometry.lines().find_map(|line| line.strip_prefix("HEIGHT=")).unwrap().parse().unwrap();
        assert!((tallest - 60..=tallest).contains(&height), "{screen} at {scale}: {height}");
        assert!((height - 70..height).contains(&seen["widgets"]["Menu"][1].as_u64().unwrap()));
    }
}

#[test]
fn a_screenshot_that_the_window_manager_has_resized_is_refused() {
    let desktop = Desktop::new();
    let _manager = Running(desktop.command("matchbox-window-manager").stderr(Stdio::null()).spawn().unwrap());
    let has_desktops = || desktop.command("xdotool").arg("get_num_desktops").output().unwrap().status.success();
    eventually("the window manager", || has_desktops().then_some(()));
    let output =
        desktop.drumhead().args("screenshot first-shots --size 1920x1080 --out big.png".split(' ')).output().unwrap();
    assert!(output.status.code() == Some(1) && !desktop.home().join("big.png").exists());
    assert!(text(output.stderr).contains(", and not 1920x1080; ask for a size that fits"));
}

#[test]
fn a_sound_device_that_fails_is_let_go_quietly() {
    // This one opens, and then refuses whatever is played.
    let device = "pcm.!default { type file slave.pcm null file \"/dev/full\" }";
    let mut desktop = Desktop::new().with_file(".asoundrc", device);
    let log = desktop.home().join("log");
    let mut game = desktop.drumhead();
    game.args("play first-shots --players regular,regular --seed 1".split(' ')).env("HOME", desktop.home());
    desktop.start(game.stderr(fs::File::create(&log).unwrap()));
    desktop.wait_for("an order", |seen| seen["table"]["log"].to_string().contains(" move"));
    let complaints = fs::read_to_string(log).unwrap();
    assert!((1..20).contains(&complaints.lines().count()), "{}", &complaints[..complaints.len().min(2000)]);
    assert!(!desktop.threads().iter().any(|name| name.starts_with("cpal")));
}
