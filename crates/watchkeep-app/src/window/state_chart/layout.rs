//! Places a graph's boxes, arrows and labels.
//!
//! The children of each state are laid out alone, and the state then counts as one large box among
//! its own siblings. That keeps a group compact, and lets an arrow begin or end at the group itself.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use super::layers::{Edge, Layers, Route};
use crate::authoring::{Arrow, Graph};

/// Between a group's edge and what is in it.
const PADDING: f32 = 12.0;
pub const HUB_RADIUS: f32 = 5.0;
/// With more boxes and arrows than this among siblings, layers would take seconds. They go in a grid.
const MOST_LAYERED: usize = 150;

#[derive(Default)]
pub struct Layout {
    pub size: Vec2,
    /// For each node.
    pub boxes: Vec<Rect>,
    /// For each node that has arrows to or from its own children, the point inside it where they end.
    pub hubs: Vec<Option<Pos2>>,
    /// For each arrow.
    pub routes: Vec<Route>,
}

/// Where an arrow is laid out: among the children of `level`, between two of them. An end that is
/// `level` itself stands for its hub.
struct Placement {
    level: Option<usize>,
    ends: [Option<usize>; 2],
}

impl Placement {
    fn of(graph: &Graph, arrow: &Arrow) -> Self {
        let level =
            graph.chain(arrow.from).find(|&it| graph.chain(arrow.to).any(|other| other == it));
        let end = |node| graph.chain(node).find(|&it| graph.nodes[it].parent == level).or(level);
        Self { level, ends: [end(arrow.from), end(arrow.to)] }
    }
}

struct Builder<'b> {
    graph: &'b Graph,
    titles: &'b [Vec2],
    labels: &'b [Vec2],
    placements: Vec<Placement>,
    /// Until the last pass, each position is relative to the box that it is in.
    layout: Layout,
}

impl Layout {
    /// `titles` has the size of each node without its children, and `labels` that of each arrow's text.
    pub fn new(graph: &Graph, titles: &[Vec2], labels: &[Vec2]) -> Self {
        let layout = Self {
            size: Vec2::ZERO,
            boxes: vec![Rect::ZERO; graph.nodes.len()],
            hubs: vec![None; graph.nodes.len()],
            routes: vec![Route::default(); graph.arrows.len()],
        };
        let placements = graph.arrows.iter().map(|arrow| Placement::of(graph, arrow)).collect();
        let mut builder = Builder { graph, titles, labels, placements, layout };
        builder.layout.size = builder.arrange(None);
        builder.shift(None, Vec2::ZERO);
        builder.join_up();
        builder.layout
    }
}

impl Builder<'_> {
    fn arrows_in(&self, level: Option<usize>) -> Vec<usize> {
        let is_loop = |index: usize| self.graph.arrows[index].from == self.graph.arrows[index].to;
        (0..self.placements.len())
            .filter(|&it| self.placements[it].level == level && !is_loop(it))
            .collect()
    }

    /// Lays out the children of a node, and gives the room that they take.
    fn arrange(&mut self, level: Option<usize>) -> Vec2 {
        let (graph, arrows) = (self.graph, self.arrows_in(level));
        let mut members =
            Vec::from_iter(graph.children(level).map(|node| (node, self.size_of(node))));
        // Cycles are broken in the order of the nodes, so this puts the first state on top.
        members.sort_by_key(|&(node, _)| !graph.nodes[node].is_initial);
        let has_hub = arrows.iter().any(|&it| self.placements[it].ends.contains(&level));
        members
            .splice(..0, level.filter(|_| has_hub).map(|hub| (hub, Vec2::splat(2.0 * HUB_RADIUS))));

        let centers = match members.len() + arrows.len() {
            0 => return Vec2::ZERO,
            1..=MOST_LAYERED => self.in_layers(&members, &arrows),
            _ => in_a_grid(&members),
        };
        let mut room = Rect::NOTHING;
        for (&(node, size), center) in members.iter().zip(centers) {
            let rect = Rect::from_center_size(center, size);
            room |= rect;
            match Some(node) == level {
                true => self.layout.hubs[node] = Some(center),
                false => self.layout.boxes[node] = rect,
            }
        }
        for arrow in arrows {
            let Route { points, label } = &self.layout.routes[arrow];
            room |= Rect::from_points(points);
            if !points.is_empty() {
                room |= Rect::from_center_size(*label, self.labels[arrow]);
            }
        }
        self.move_level(level, -room.min.to_vec2());
        room.size()
    }

    fn size_of(&mut self, node: usize) -> Vec2 {
        let (title, inner) = (self.titles[node], self.arrange(Some(node)));
        if inner == Vec2::ZERO {
            return title;
        }
        let size = vec2(title.x.max(inner.x + 2.0 * PADDING), title.y + inner.y + 2.0 * PADDING);
        self.move_level(Some(node), vec2((size.x - inner.x) / 2.0, title.y + PADDING));
        size
    }

    /// Gives the members' centres, and sets the arrows' routes.
    fn in_layers(&mut self, members: &[(usize, Vec2)], arrows: &[usize]) -> Vec<Pos2> {
        let index = |end: Option<usize>| {
            members.iter().position(|it| Some(it.0) == end).unwrap_or_default()
        };
        let edge = |&arrow: &usize| Edge {
            ends: self.placements[arrow].ends.map(index),
            label: self.labels[arrow],
        };
        let sizes = Vec::from_iter(members.iter().map(|member| member.1));
        let Layers { centers, routes } =
            Layers::new(&sizes, &Vec::from_iter(arrows.iter().map(edge)));
        arrows.iter().zip(routes).for_each(|(&arrow, route)| self.layout.routes[arrow] = route);
        centers
    }

    /// Moves what lies directly in a node.
    fn move_level(&mut self, level: Option<usize>, by: Vec2) {
        for node in self.graph.children(level) {
            self.layout.boxes[node] = self.layout.boxes[node].translate(by);
        }
        level
            .and_then(|node| self.layout.hubs[node].as_mut())
            .into_iter()
            .for_each(|hub| *hub += by);
        for arrow in self.arrows_in(level) {
            let Route { points, label } = &mut self.layout.routes[arrow];
            points.iter_mut().chain([label]).for_each(|point| *point += by);
        }
    }

    /// Makes every position absolute.
    fn shift(&mut self, level: Option<usize>, by: Vec2) {
        self.move_level(level, by);
        for node in self.graph.children(level) {
            self.shift(Some(node), self.layout.boxes[node].min.to_vec2());
        }
    }

    /// Carries on each arrow that stops at a group to the state inside, and adds those with no route.
    fn join_up(&mut self) {
        let Layout { boxes, routes, size, .. } = &mut self.layout;
        for ((arrow, route), Placement { ends, .. }) in
            self.graph.arrows.iter().zip(routes).zip(&self.placements)
        {
            let (from, to) = (boxes[arrow.from], boxes[arrow.to]);
            if arrow.from == arrow.to {
                let offsets = [(0.0, 6.0), (20.0, 0.0), (20.0, 28.0), (0.0, 22.0)];
                route.points = offsets.map(|offset| from.right_top() + offset.into()).into();
                route.label = from.right_top() + vec2(20.0, -8.0);
                size.x = size.x.max(from.right() + 20.0);
            } else if route.points.len() < 2 {
                route.points = vec![from.clamp(to.center()), to.clamp(from.center())];
                route.label = from.center().lerp(to.center(), 0.5);
            } else {
                let (first, last) = (route.points[0], route.points[route.points.len() - 1]);
                route.points.splice(..0, (ends[0] != Some(arrow.from)).then(|| from.clamp(first)));
                route.points.extend((ends[1] != Some(arrow.to)).then(|| to.clamp(last)));
            }
        }
    }
}

fn in_a_grid(members: &[(usize, Vec2)]) -> Vec<Pos2> {
    let cell =
        members.iter().fold(Vec2::ZERO, |cell, member| cell.max(member.1)) + Vec2::splat(30.0);
    let columns = members.len().isqrt().max(1);
    let center =
        |index: usize| (vec2((index % columns) as f32, (index / columns) as f32) * cell).to_pos2();
    (0..members.len()).map(center).collect()
}
