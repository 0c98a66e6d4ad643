//! Field of view against `doryen-fov`.

use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use watchkeep::{FieldOfView, Random};

use crate::maps::{Map, geometric_mean};
use crate::timing::{Samples, WARM_UP};

const RADII: [usize; 3] = [8, 16, 32];
const VIEWS: usize = 2000;

pub fn run(maps: &[Map], rounds: u32) {
    println!("\nField of view: µs for doryen-fov, µs for Watchkeep, and the ratio");
    println!(
        "  {:<16}{}",
        "",
        RADII.map(|radius| format!("{:>22}", format!("radius {radius}"))).concat()
    );
    let mut all = Vec::new();
    for map in maps {
        all.push(RADII.map(|radius| measure(map, radius, rounds)));
        print_row(&map.name, all[all.len() - 1]);
    }
    let mean = |radius: usize, side: usize| geometric_mean(all.iter().map(|row| row[radius][side]));
    print_row("Geometric mean", [0, 1, 2].map(|radius| [mean(radius, 0), mean(radius, 1)]));
}

fn print_row(name: &str, micros: [[f64; 2]; 3]) {
    let columns =
        micros.map(|[theirs, ours]| format!("{theirs:9.2}{ours:6.2}{:6.1}×", theirs / ours));
    println!("  {name:<16}{}", columns.concat());
}

/// Each round looks from new floor cells, so that no branch predictor can learn them.
fn measure(map: &Map, radius: usize, rounds: u32) -> [f64; 2] {
    let (width, height) = (map.grid.width() as usize, map.grid.height() as usize);
    let mut data = MapData::new(width, height);
    data.transparent = map.cells().map(|cell| !map.grid.is_wall(cell)).collect();
    let floor: Vec<_> = map.cells().filter(|&cell| !map.grid.is_wall(cell)).collect();

    let (mut peer, mut view, mut random) =
        (FovRecursiveShadowCasting::new(), FieldOfView::new(), Random::new(1, 0));
    let [mut theirs, mut ours]: [Samples; 2] = Default::default();
    for _ in 0..WARM_UP + rounds {
        let viewers: Vec<_> =
            (0..VIEWS).map(|_| floor[random.range(0..=floor.len() as i32 - 1) as usize]).collect();
        theirs.time(|| {
            for viewer in &viewers {
                let (x, y) = (viewer.x as usize, viewer.y as usize);
                for row in y.saturating_sub(radius)..height.min(y + radius + 1) {
                    data.fov[row * width..][x.saturating_sub(radius)..width.min(x + radius + 1)]
                        .fill(false);
                }
                peer.compute_fov(&mut data, x, y, radius, false);
                std::hint::black_box(&data);
            }
        });
        ours.time(|| {
            for &viewer in &viewers {
                view.look(&map.grid, viewer, radius as f32).expect("the viewer is on floor");
                std::hint::black_box(&view);
            }
        });
    }
    [theirs, ours].map(|samples| samples.median_millis() * 1000.0 / VIEWS as f64)
}
