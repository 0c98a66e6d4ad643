//! Chooses the landmarks, and measures every cell's distance to them.

use super::dijkstra::Dijkstra;
use super::landmarks::{COUNT, Distances, Scale};
use crate::nav::Mover;
use crate::nav::heading::Heading;
use crate::nav::walkability::Walkability;

/// Regions with fewer cells get no landmarks, because searches in them are short anyway.
const MIN_REGION_CELLS: usize = 64;

/// Lengths to try for a straight step, most precise first. Each times √2 is nearly an integer.
const STRAIGHT_STEPS: [u16; 10] = [169, 70, 41, 29, 17, 12, 7, 5, 3, 2];

/// Each region gets landmarks of its own, since no path leads from one to another.
/// `costs` has each cell's cost, or is empty to ignore them.
pub(super) fn place_landmarks(walkability: &Walkability, costs: &[u8]) -> (Vec<Distances>, Scale) {
    let (mut dijkstra, rough) = (Dijkstra::new(walkability, costs), scale(walkability.mover, 5));
    let (region_of, mut landmarks) = large_regions(walkability);
    let mut scores = Vec::new();
    for _ in 0..2 {
        scores = dijkstra.distances_from(&landmarks, rough).to_vec();
        move_to_highest(&mut landmarks, &scores, &region_of);
    }
    let longest = landmarks.iter().map(|&end| scores[end].div_ceil(rough.straight.into())).max();
    let fits = |&step: &u16| u64::from(step) * u64::from(longest.unwrap_or(0)) <= u16::MAX.into();
    let scale = scale(walkability.mover, STRAIGHT_STEPS.into_iter().find(fits).unwrap_or(1));

    let mut table = vec![Distances::UNKNOWN; region_of.len()];
    scores.fill(u32::MAX);
    // Each landmark is the cell that is farthest from those before it.
    for lane in 0..COUNT {
        let distances = dijkstra.distances_from(&landmarks, scale);
        for ((row, score), &distance) in table.iter_mut().zip(&mut scores).zip(distances) {
            row.0[lane / 8][lane % 8] = distance.min(u16::MAX.into()) as u16;
            *score = distance.min(*score);
        }
        move_to_highest(&mut landmarks, &scores, &region_of);
    }
    (table, scale)
}

/// Numbers the large regions. Returns each cell's region (or `u32::MAX`) and one cell per region.
fn large_regions(walkability: &Walkability) -> (Vec<u32>, Vec<usize>) {
    let mut region_of: Vec<_> = walkability
        .bounds
        .cells()
        .map(|cell| walkability.region(cell).unwrap_or(u32::MAX))
        .collect();
    let count = region_of.iter().map(|region| region.wrapping_add(1)).max().unwrap_or(0) as usize;
    let (mut sizes, mut numbers, mut samples) = (vec![0; count], vec![u32::MAX; count], Vec::new());
    for (index, &region) in region_of.iter().enumerate().filter(|&(_, &region)| region != u32::MAX)
    {
        sizes[region as usize] += 1;
        if sizes[region as usize] == MIN_REGION_CELLS {
            numbers[region as usize] = samples.len() as u32;
            samples.push(index);
        }
    }
    for region in &mut region_of {
        *region = numbers.get(*region as usize).copied().unwrap_or(u32::MAX);
    }
    (region_of, samples)
}

fn move_to_highest(landmarks: &mut [usize], scores: &[u32], region_of: &[u32]) {
    for (index, (&score, &region)) in scores.iter().zip(region_of).enumerate() {
        if let Some(landmark) = landmarks.get_mut(region as usize)
            && score > scores[*landmark]
        {
            *landmark = index;
        }
    }
}

fn scale(mover: Mover, straight: u16) -> Scale {
    let [straight_cost, diagonal_cost] = [0, 1].map(|i| mover.step_cost(Heading::new(i)));
    let diagonal = (u32::from(straight) * diagonal_cost + straight_cost / 2) / straight_cost;
    let unit = (straight_cost / u32::from(straight)).min(diagonal_cost / diagonal);
    Scale { straight, diagonal: diagonal as u16, unit }
}
