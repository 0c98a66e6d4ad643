//! Chooses the landmarks, and measures every cell's distance to them.

use super::flood::Flood;
use super::landmarks::{COUNT, Distances, Scale};
use crate::nav::Mover;
use crate::nav::footing::Footing;
use crate::nav::heading::Heading;

/// A search in a smaller region is short with no landmarks.
const SMALLEST_REGION: usize = 64;

/// Straight steps' lengths, finest first, for which some whole number is very near √2 times that.
const STRAIGHT_STEPS: [u16; 10] = [169, 70, 41, 29, 17, 12, 7, 5, 3, 2];

/// Each region gets landmarks of its own, since no path leads from one to another.
pub(super) fn measure(footing: &Footing) -> (Vec<Distances>, Scale) {
    let (mut flood, rough) = (Flood::new(footing), scale(footing.mover, 5));
    let (region_of, mut landmarks) = large_regions(footing);
    let mut scores = Vec::new();
    for _ in 0..2 {
        scores = flood.spread(&landmarks, rough).to_vec();
        move_to_highest(&mut landmarks, &scores, &region_of);
    }
    let longest = landmarks.iter().map(|&end| scores[end].div_ceil(rough.straight.into())).max();
    let fits = |&step: &u16| u64::from(step) * u64::from(longest.unwrap_or(0)) <= u16::MAX.into();
    let scale = scale(footing.mover, STRAIGHT_STEPS.into_iter().find(fits).unwrap_or(1));

    let mut table = vec![Distances::UNKNOWN; region_of.len()];
    scores.fill(u32::MAX);
    // Each landmark is the cell that is farthest from those before it.
    for lane in 0..COUNT {
        let distances = flood.spread(&landmarks, scale);
        for ((row, score), &distance) in table.iter_mut().zip(&mut scores).zip(distances) {
            row.0[lane / 8][lane % 8] = distance.min(u16::MAX.into()) as u16;
            *score = distance.min(*score);
        }
        move_to_highest(&mut landmarks, &scores, &region_of);
    }
    (table, scale)
}

/// Each cell's number among the large regions, or `u32::MAX`; and one cell of each.
fn large_regions(footing: &Footing) -> (Vec<u32>, Vec<usize>) {
    let mut region_of: Vec<_> =
        footing.bounds.cells().map(|cell| footing.region(cell).unwrap_or(u32::MAX)).collect();
    let count = region_of.iter().map(|region| region.wrapping_add(1)).max().unwrap_or(0) as usize;
    let (mut sizes, mut numbers, mut samples) = (vec![0; count], vec![u32::MAX; count], Vec::new());
    for (index, &region) in region_of.iter().enumerate().filter(|&(_, &region)| region != u32::MAX)
    {
        sizes[region as usize] += 1;
        if sizes[region as usize] == SMALLEST_REGION {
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
