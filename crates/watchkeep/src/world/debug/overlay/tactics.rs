//! Draws zones, trails, spots and the scores of positions.

use super::{AMBER, Color, DARK, ICE, LIGHT, Painter, RED, Shape, WOOD, faded};
use crate::math::{ONE, Point, Vec2};
use crate::names::NameId;
use crate::world::Agent;

const GREEN: Color = [0x5a, 0xb4, 0x3c, 255];

impl<'w> Painter<'w> {
    /// With `is_alone`, each score is also written out.
    pub(super) fn tactics(&mut self, agents: impl Iterator<Item = Agent<'w>>, is_alone: bool) {
        let (state, floor) = (&self.world.state, self.floor.coordinates);
        for (_, zone) in state.space.zones.iter().filter(|(_, zone)| floor.holds(zone.min)) {
            let min = self.world.position_of(zone.min);
            let max = min + self.world.config.to_units(zone.max - zone.min);
            self.shapes.push(Shape::Rect { min, max, color: faded(ICE, 0.12) });
            self.name(zone.kind, Vec2::new((min.x + max.x) / 2.0, min.y + self.tile / 2.0));
        }
        for mark in state.space.trails.marks().iter().filter(|mark| floor.holds(mark.point)) {
            let strength = mark.strength(state.tick) as f32 / ONE as f32;
            self.disc(
                self.world.position_of(mark.point),
                0.08 + 0.12 * strength,
                faded(AMBER, 0.3 + 0.6 * strength),
            );
        }
        let claimants =
            Vec::from_iter(state.agents.iter().filter(|it| it.2.mind.has_claims()).map(|it| it.0));
        for agent in agents.filter(|agent| agent.is_enabled()) {
            let mut scores = Vec::new();
            if let Some(query) = state.position_query(agent.id().0, &claimants, self.world.now()) {
                query.for_each(|point, score| scores.push((point, score)));
                self.scores(&scores, query.held, is_alone);
            }
        }
        for (_, spot) in state.space.spots.iter().filter(|(_, spot)| floor.holds(spot.seat.point)) {
            for seat in spot.seats() {
                let at = self.world.position_of(seat.point);
                self.disc(at, 0.3, if spot.open_micros.is_some() { WOOD } else { ICE });
                self.disc(at, 0.2, DARK);
                let ahead =
                    seat.facing.map(|it| self.world.config.to_units(it.with_length(ONE as u32)));
                let ahead = ahead.map(|it| at + it * (0.6 * self.tile / self.size));
                self.shapes.extend(ahead.map(|to| Shape::Line { from: at, to, color: ICE }));
            }
            self.name(
                spot.kind,
                self.world.position_of(spot.seat.point) - Vec2::new(0.0, 0.7 * self.tile),
            );
        }
    }

    fn name(&mut self, kind: Option<NameId>, at: Vec2) {
        let text = kind.and_then(|kind| self.world.kind_name(kind));
        self.shapes.extend(text.map(|text| Shape::Label { at, text: text.into(), color: ICE }));
    }

    /// The better a point is, the larger and brighter. For one agent, a rejected point is a red dot.
    fn scores(&mut self, scores: &[(Point, Option<i64>)], held: Option<Point>, is_alone: bool) {
        let fit = || scores.iter().filter_map(|&(_, score)| score);
        let (worst, best) = (fit().min().unwrap_or(0), fit().max().unwrap_or(0));
        if let Some(point) = held {
            self.disc(self.world.position_of(point), 0.48, faded(LIGHT, 0.8));
        }
        for &(point, score) in scores {
            let at = self.world.position_of(point);
            match score {
                _ if !self.shows(self.world.cell_at(at)) => {}
                None if is_alone => self.disc(at, 0.06, faded(RED, 0.7)),
                None => {}
                Some(score) => {
                    let rank = (score - worst + 1) as f32 / (best - worst + 1) as f32;
                    self.disc(at, 0.12 + 0.3 * rank * rank, faded(GREEN, 0.25 + 0.6 * rank));
                    let text = is_alone.then(|| format!("{:.1}", score as f32 / ONE as f32));
                    self.shapes.extend(text.map(|text| Shape::Label { at, text, color: LIGHT }));
                }
            }
        }
    }
}
