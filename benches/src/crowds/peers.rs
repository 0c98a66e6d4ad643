//! `dodgy_2d` and `landmass`, set up for a scene.

use std::borrow::Cow;
use std::sync::Arc;

use dodgy_2d::{AvoidanceOptions, Obstacle};
use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh,
    TargetReachedCondition, Transform, XY,
};
use watchkeep::Vec2;

use super::scenes::Scene;
use super::{RADIUS, SPEED, Steering, TICK_SECONDS};
use crate::physics::Body;

/// `dodgy_2d` leaves the choice of neighbours to its user. It gets this many, from within this range.
const NEIGHBORS: usize = 10;
const RANGE: f32 = 4.0;

/// It has no paths, so it is given the scene's waypoints at no cost.
pub struct Dodgy {
    trips: Vec<(Vec2, Vec2)>,
    passage: Option<[Vec2; 2]>,
    walls: Vec<Obstacle>,
    options: AvoidanceOptions,
    /// The bodies in each square of `RANGE` cells, in rows of that many squares.
    buckets: Vec<Vec<usize>>,
    columns: usize,
}

fn to_dodgy(point: Vec2) -> dodgy_2d::Vec2 {
    dodgy_2d::Vec2::new(point.x, point.y)
}

impl Dodgy {
    pub fn new(scene: &Scene, time_horizon: f32) -> Self {
        let outline = |[left, top, right, bottom]: [i32; 4]| {
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
            Obstacle::Closed {
                vertices: corners.map(|(x, y)| dodgy_2d::Vec2::new(x as f32, y as f32)).to_vec(),
            }
        };
        // With its left and right swapped, an outline keeps bodies in.
        let walls =
            scene.walls.iter().copied().chain([[scene.size.0, 0, 0, scene.size.1]]).map(outline);
        let [columns, rows] =
            [scene.size.0, scene.size.1].map(|cells| (cells as f32 / RANGE) as usize + 3);
        Self {
            trips: scene.trips.clone(),
            passage: scene.passage,
            walls: walls.collect(),
            options: AvoidanceOptions {
                obstacle_margin: RADIUS,
                time_horizon,
                obstacle_time_horizon: 0.25,
            },
            buckets: vec![Vec::new(); columns * rows],
            columns,
        }
    }

    fn preferred(&self, position: Vec2, goal: Vec2) -> Vec2 {
        let aim = match self.passage {
            Some([west, east]) if goal.x > east.x && position.x < east.x => {
                if position.x < west.x - 0.3 { west } else { east + Vec2::new(0.5, 0.0) }
            }
            Some([west, east]) if goal.x < west.x && position.x > west.x => {
                if position.x > east.x + 0.3 { east } else { west - Vec2::new(0.5, 0.0) }
            }
            _ => goal,
        };
        let speed = SPEED.min(4.0 * (goal - position).length());
        (aim - position) * (speed / (aim - position).length().max(1e-6))
    }
}

impl Steering for Dodgy {
    fn steer(&mut self, bodies: &[Body]) -> Vec<Vec2> {
        let columns = self.columns;
        let bucket = |body: &Body| {
            ((body.position.y / RANGE) as usize + 1) * columns
                + (body.position.x / RANGE) as usize
                + 1
        };
        self.buckets.iter_mut().for_each(Vec::clear);
        bodies.iter().enumerate().for_each(|(index, body)| self.buckets[bucket(body)].push(index));
        let agents = Vec::from_iter(bodies.iter().map(|body| dodgy_2d::Agent {
            position: to_dodgy(body.position),
            velocity: to_dodgy(body.velocity),
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        }));
        let walls = Vec::from_iter(self.walls.iter().map(Cow::Borrowed));
        let (mut near, mut neighbors) = (Vec::new(), Vec::new());
        let steer = |(who, body): (usize, &Body)| {
            let rows = [bucket(body) - columns, bucket(body), bucket(body) + columns];
            let around = rows
                .into_iter()
                .flat_map(|middle| self.buckets[middle - 1..=middle + 1].iter().flatten());
            let measured = around.map(|&other| {
                (agents[who].position.distance_squared(agents[other].position), other)
            });
            near.clear();
            near.extend(
                measured.filter(|&(squared, other)| other != who && squared < RANGE * RANGE),
            );
            if near.len() > NEIGHBORS {
                near.select_nth_unstable_by(NEIGHBORS, |a, b| a.0.total_cmp(&b.0));
            }
            neighbors.clear();
            neighbors.extend(
                near.iter().take(NEIGHBORS).map(|&(_, other)| Cow::Borrowed(&agents[other])),
            );
            let preferred = to_dodgy(self.preferred(body.position, self.trips[who].1));
            let velocity = agents[who].compute_avoiding_velocity(
                &neighbors,
                &walls,
                preferred,
                SPEED,
                TICK_SECONDS,
                &self.options,
            );
            Vec2::new(velocity.x, velocity.y)
        };
        bodies.iter().enumerate().map(steer).collect()
    }
}

pub struct Landmass {
    archipelago: Archipelago<XY>,
    ids: Vec<landmass::AgentId>,
}

fn to_landmass(point: Vec2) -> <XY as landmass::CoordinateSystem>::Coordinate {
    landmass::Vec3::new(point.x, point.y, 0.0).truncate()
}

/// Rectangles that cover every point at which a body's centre can be.
fn mesh(scene: &Scene) -> NavigationMesh<XY> {
    let grown = Vec::from_iter(scene.walls.iter().map(|wall| {
        [0, 1, 2, 3].map(|side| wall[side] as f32 + if side < 2 { -RADIUS } else { RADIUS })
    }));
    let [xs, ys] = [(0, scene.size.0), (1, scene.size.1)].map(|(axis, size)| {
        let edges =
            grown.iter().flat_map(|wall| [wall[axis], wall[axis + 2]]).chain([0.0, size as f32]);
        let mut lines = Vec::from_iter(edges.map(|edge| edge.clamp(RADIUS, size as f32 - RADIUS)));
        lines.sort_by(f32::total_cmp);
        lines.dedup();
        lines
    });
    let is_floor = |&(column, row): &(usize, usize)| {
        let (x, y) = ((xs[column] + xs[column + 1]) / 2.0, (ys[row] + ys[row + 1]) / 2.0);
        !grown.iter().any(|wall| (wall[0]..wall[2]).contains(&x) && (wall[1]..wall[3]).contains(&y))
    };
    let rectangles =
        (0..ys.len() - 1).flat_map(|row| (0..xs.len() - 1).map(move |column| (column, row)));
    let polygons = Vec::from_iter(rectangles.filter(is_floor).map(|(column, row)| {
        let first = row * xs.len() + column;
        vec![first, first + 1, first + 1 + xs.len(), first + xs.len()]
    }));
    NavigationMesh {
        vertices: ys
            .iter()
            .flat_map(|&y| xs.iter().map(move |&x| to_landmass(Vec2::new(x, y))))
            .collect(),
        polygon_type_indices: vec![0; polygons.len()],
        polygons,
        height_mesh: None,
    }
}

impl Landmass {
    pub fn new(scene: &Scene, avoidance_time_horizon: f32) -> Self {
        // A body that inertia has carried round a corner is a little off the mesh.
        let options = ArchipelagoOptions {
            avoidance_time_horizon,
            point_sample_distance: 0.5,
            ..ArchipelagoOptions::from_agent_radius(RADIUS)
        };
        let mut archipelago = Archipelago::<XY>::new(options);
        let mesh = Arc::new(mesh(scene).validate().expect("the rectangles form a mesh"));
        archipelago.add_island(Island::new(
            Transform { translation: to_landmass(Vec2::ZERO), rotation: 0.0 },
            mesh,
        ));
        let add = |&(start, goal)| {
            let mut agent = landmass::Agent::create(
                to_landmass(start),
                to_landmass(Vec2::ZERO),
                RADIUS,
                SPEED,
                SPEED,
            );
            agent.current_target = Some(to_landmass(goal));
            agent.target_reached_condition = TargetReachedCondition::Distance(Some(RADIUS));
            archipelago.add_agent(agent)
        };
        let ids = scene.trips.iter().map(add).collect();
        Self { archipelago, ids }
    }
}

impl Steering for Landmass {
    fn steer(&mut self, bodies: &[Body]) -> Vec<Vec2> {
        for (&id, body) in self.ids.iter().zip(bodies) {
            let agent = self.archipelago.get_agent_mut(id).expect("no agent is removed");
            (agent.position, agent.velocity) =
                (to_landmass(body.position), to_landmass(body.velocity));
        }
        self.archipelago.update(TICK_SECONDS);
        let velocities = self
            .ids
            .iter()
            .filter_map(|&id| Some(*self.archipelago.get_agent(id)?.get_desired_velocity()));
        velocities.map(|velocity| Vec2::new(velocity.x, velocity.y)).collect()
    }
}
