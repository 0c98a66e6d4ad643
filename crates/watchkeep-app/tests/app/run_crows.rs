use serde_json::{Value, json};

use crate::support::Folder;

fn report(flags: &str) -> Value {
    let output = Folder::with(&[]).run(&format!("run crows --json {flags}"));
    assert_eq!((output.code, &*output.stderr), (0, ""));
    output.json()
}

#[test]
fn frames_hold_every_object_at_every_kth_tick() {
    let report = report("--ticks 7 --every 3 --keys 2:left,3:fire,1:up");
    let frames = report["frames"].as_array().unwrap();
    assert_eq!(frames.iter().map(|frame| &frame["tick"]).collect::<Vec<_>>(), [3, 6]);
    let objects = frames[0]["objects"].as_array().unwrap();
    let plane = json!({ "slot": 0, "kind": "plane", "x": 315.0, "y": 269.5, "vx": -2.0, "vy": -1.0, "frame": 0 });
    let bullet = json!({ "slot": 9, "kind": "bullet", "x": 252.0, "y": 270.0, "vx": -5.0, "vy": 0.0, "frame": 0 });
    assert_eq!([&objects[0], &objects[9]], [&plane, &bullet]);
    assert!(objects[1..9].iter().all(|crow| crow["kind"] == "crow" && crow["state"].is_string()));
}

#[test]
fn the_seed_alone_decides_a_run_and_frames_change_nothing() {
    let run = |more| report(&format!("--ticks 300 --crows 200 --bullets 50 --autofire {more}"));
    let plain = run("");
    assert_eq!(plain["frames"], json!([]));
    assert_eq!(plain["hits"].as_u64().unwrap() + plain["crows_left"].as_u64().unwrap(), 200);
    assert!(plain["hits"].as_u64() > Some(10));
    assert_eq!(plain["checksum"], run("--seed 0 --every 100")["checksum"]);
    assert_ne!(plain["checksum"], run("--seed 1")["checksum"]);
}

#[test]
fn people_get_a_picture_and_a_summary() {
    let text =
        Folder::with(&[]).run("run crows --ticks 100 --crows 0 --keys 1:fire --every 100").stdout;
    assert!(text.contains("plane          220.0   271.0") && text.contains("  P  "), "{text}");
    assert!(text.contains("After 100 ticks (1.6 s): 1 shot, 0 hits, 0 of 0 crows left."), "{text}");
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("--keys 10:jump", "\"10:jump\" has no known key"),
        ("--keys -1:up", "a whole number from 1"),
        ("--keys left", "is not TICK:KEY"),
        ("--crows -1", "from 0 to 2000000"),
        ("--crows many", "from 0 to 2000000"),
        ("--crows 99999999999999999999", "from 0 to 2000000"),
        ("--bullets 2000001", "from 0 to 2000000"),
        ("--width 0", "from 1 to 1000000"),
        ("--width 1000001", "from 1 to 1000000"),
        ("--every 0", "from 1 to"),
    ] {
        Folder::with(&[]).run(&format!("run crows --ticks 1 --json {flags}")).assert_refused(cause);
    }
    Folder::with(&[]).run("crows --crows 0").assert_refused("from 1 to 2000000");
}
