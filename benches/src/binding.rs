//! The tick of 1,000 guards through a binding, against the same in Rust.
//!
//! The host program is given a folder as its last argument. `guards.wksave` there is the world.
//! `targets.f32` has, for each tick, the x and y of each target in the world's order, as
//! little-endian floats. The program loads the world, calls `prepare`, and plays every tick:
//!
//! 1. It reports each target's position. Target `n` makes a noise there if `(tick + n) % 20` is 0.
//! 2. It steps the world.
//! 3. It reads every intent, adds `velocity * tick_seconds` to each guard's position in `f32`, and
//!    reports those.
//!
//! It prints the processor time of all the ticks in ms, a space, and the world's final checksum in 16
//! hexadecimal digits.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::maps::Map;
use crate::scene::{Count, Scene, Watch};

const TICKS: usize = 1800;

pub fn run(map: &Map, hosts: &[String], rounds: u32) -> Result<(), Box<dyn Error>> {
    let scene = || Scene::new(map, Count { guards: 1000, targets: 20 }, [1, 1], Watch::Alone);
    let folder = tempfile::tempdir()?;
    write_scene(&scene()?, folder.path())?;

    println!("\n1,000 guards on {}: ms a tick, as medians of {rounds} rounds", map.name);
    for host in hosts {
        let mut pairs = Vec::new();
        for _ in 0..rounds {
            let mut ours = scene()?;
            (0..TICKS).try_for_each(|_| ours.tick())?;
            let (millis, checksum) = run_host(host, folder.path())?;
            if checksum != ours.world.checksum() {
                return Err(format!("{host} ended in another state than Rust").into());
            }
            pairs.push((ours.samples.mean_millis(), millis / TICKS as f64));
        }
        let median = |of: fn(&(f64, f64)) -> f64| {
            let mut values = Vec::from_iter(pairs.iter().map(of));
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let (rust, theirs) = (median(|it| it.0), median(|it| it.1));
        println!("  Rust {rust:.3}, {host} {theirs:.3}: {:.2}×", median(|it| it.1 / it.0));
    }
    Ok(())
}

fn write_scene(scene: &Scene, folder: &Path) -> Result<(), Box<dyn Error>> {
    let positions = (0..TICKS).flat_map(|tick| scene.target_positions(tick));
    let bytes = positions.flat_map(|position| [position.x, position.y]).flat_map(f32::to_le_bytes);
    std::fs::write(folder.join("targets.f32"), Vec::from_iter(bytes))?;
    Ok(std::fs::write(folder.join("guards.wksave"), scene.world.save(&[])?)?)
}

fn run_host(host: &str, folder: &Path) -> Result<(f64, u64), Box<dyn Error>> {
    let mut words = host.split_whitespace();
    let mut command = Command::new(words.next().ok_or("--host is empty")?);
    let output = command.args(words).arg(folder).stderr(Stdio::inherit()).output()?;
    let text = String::from_utf8(output.stdout)?;
    let (millis, checksum) = text.trim().split_once(' ').ok_or(format!("{host} gave no result"))?;
    Ok((millis.parse()?, u64::from_str_radix(checksum, 16)?))
}
