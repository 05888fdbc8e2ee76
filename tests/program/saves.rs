//! A save outlasts a crash, a full disk and later releases.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, SystemTime},
};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_drumhead");

fn saving(path: &Path, seed: u64) -> Command {
    let mut program = Command::new(PROGRAM);
    program.args(["sim", "even-match", "--players", "random,random", "--threads", "1", "--seed", &seed.to_string()]);
    program.arg("--save").arg(path).stdout(Stdio::null());
    program
}

#[track_caller]
fn output(command: &str, path: &Path) -> String {
    let output = Command::new(PROGRAM).arg(command).arg(path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Changes as soon as anything in the folder starts to be written.
fn state(folder: &Path) -> Vec<Option<(u64, SystemTime)>> {
    let facts = |entry: fs::DirEntry| entry.metadata().ok().map(|facts| (facts.len(), facts.modified().unwrap()));
    fs::read_dir(folder).unwrap().flatten().map(facts).collect()
}

#[test]
fn a_process_killed_at_any_moment_of_saving_leaves_a_save_that_loads() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.drumhead");
    assert!(saving(&path, 0).status().unwrap().success());
    // Each kill in the midst of the writing leaves a part behind.
    let mut parts = 0;
    for seed in 1..=500 {
        let before = state(folder.path());
        let mut process = saving(&path, seed).spawn().unwrap();
        while state(folder.path()) == before && process.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(50));
        }
        thread::sleep(Duration::from_micros(RandomState::new().hash_one(seed) % (1 << (seed % 13))));
        process.kill().unwrap();
        process.wait().unwrap();
        assert!(output("check", &path).contains("save of \"An Even Match\""));
        parts = state(folder.path()).len() - 1;
        if seed >= 26 && parts >= 3 {
            break;
        }
    }
    assert!(parts >= 3, "only {parts} kills came in the midst of a save");
}

#[cfg(unix)]
#[test]
fn a_save_with_no_room_is_reported_and_the_old_one_is_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.drumhead");
    assert!(saving(&path, 1).status().unwrap().success());
    let old = fs::read(&path).unwrap();
    let again = saving(&path, 2);
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh", PROGRAM]).args(again.get_args());
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("game.drumhead: cannot be written: File too large"));
    assert!(fs::read(&path).unwrap() == old);
    assert_eq!(state(folder.path()).len(), 1);
}

/// A library that is loaded first stands in for the disk. `ENOTTY` is a Mac's other answer on a network share, and
/// like its `ENOTSUP` has no `ErrorKind`.
#[cfg(target_os = "linux")]
#[test]
fn a_save_is_written_where_the_disk_cannot_sync_but_not_where_it_fails() {
    for (error, is_written) in [("ENOTSUP", true), ("ENOTTY", true), ("EINVAL", true), ("EIO", false)] {
        let folder = TempDir::new().unwrap();
        let [source, disk, save] = ["disk.c", "disk.so", "game.drumhead"].map(|name| folder.path().join(name));
        fs::write(&source, format!("#include <errno.h>\nint fsync(int file) {{ errno = {error}; return -1; }}"))
            .unwrap();
        assert!(Command::new("cc").args(["-shared", "-fPIC", "-o"]).args([&disk, &source]).status().unwrap().success());
        let status = saving(&save, 1).env("LD_PRELOAD", &disk).stderr(Stdio::null()).status().unwrap();
        assert_eq!((status.success(), save.exists()), (is_written, is_written), "{error}");
    }
}

/// These files are never written again: every later release must open them as they are.
#[test]
fn saves_of_format_1_open_whole_and_play_on() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let cases = [
        ("battle.drumhead", ["save of \"Abu Klea\"", "ruleset redcoats, gun bouncing", "in round 3"]),
        ("campaign.drumhead", ["save of \"The Two Duchies\"", "Valmont", "in a battle"]),
    ];
    for (name, facts) in cases {
        let path = folder.join(name);
        let summary = output("check", &folder.join(name));
        assert!(facts.iter().all(|fact| summary.contains(fact)), "{summary}");
        assert!(output("replay", &path).ends_with("is not over.\n"));
        assert!(output("sim", &path).contains("1 game under"));
    }
}
