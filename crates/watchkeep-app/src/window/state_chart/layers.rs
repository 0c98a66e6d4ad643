//! Lays out a flat graph from top to bottom with `dagre`, which uses Sugiyama's method.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};
use eframe::egui::{Pos2, Rangef, Rect, Vec2, pos2};

/// A graph with at most so many edges is laid out in several ways, and the clearest is kept.
const MOST_EDGES_TO_RETRY: usize = 40;
/// A box whose layer is taller than it by less than this needs no detour for its edges.
const SLACK: f32 = 12.0;

pub struct Edge {
    /// Indices of two different boxes.
    pub ends: [usize; 2],
    /// The size of its label.
    pub label: Vec2,
}

#[derive(Clone, Default)]
pub struct Route {
    /// The control points of a curve.
    pub points: Vec<Pos2>,
    /// The middle of its label.
    pub label: Pos2,
}

pub struct Layers {
    pub centers: Vec<Pos2>,
    pub routes: Vec<Route>,
}

impl Layers {
    /// The first box goes on top.
    pub fn new(sizes: &[Vec2], edges: &[Edge]) -> Self {
        let mut best = Self::attempt(sizes, edges, 0);
        for variant in (1..4).filter(|_| edges.len() <= MOST_EDGES_TO_RETRY) {
            let crossings = best.crossings();
            if crossings > 0 {
                let other = Self::attempt(sizes, edges, variant);
                best = if other.crossings() < crossings { other } else { best };
            }
        }
        best.keep_clear_of_boxes(sizes, edges);
        best
    }

    /// The variant's bits choose the order of the edges, and how ties are broken.
    fn attempt(sizes: &[Vec2], edges: &[Edge], variant: u8) -> Self {
        let mut graph =
            Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        let name = |index: usize| format!("n{index}");
        for (index, size) in sizes.iter().enumerate() {
            let (width, height) = (size.x.into(), size.y.into());
            graph.set_node(name(index), Some(NodeLabel { width, height, ..Default::default() }));
        }
        let mut order = Vec::from_iter(edges.iter().enumerate());
        if variant & 2 != 0 {
            order.reverse();
        }
        for (index, Edge { ends: [from, to], label }) in order {
            let (width, height, labelpos) = (label.x.into(), label.y.into(), LabelPos::Center);
            let label = EdgeLabel { width, height, labelpos, ..Default::default() };
            graph.set_edge(name(*from), name(*to), Some(label), Some(&name(index)));
        }
        let tie_keep_first = variant & 1 != 0;
        let options = LayoutOptions {
            nodesep: 22.0,
            edgesep: 12.0,
            ranksep: 32.0,
            tie_keep_first,
            ..Default::default()
        };
        dagre::layout(&mut graph, Some(options));

        let point = |x: f64, y: f64| pos2(x as f32, y as f32);
        let center = |index| graph.node(&name(index)).and_then(|it| Some(point(it.x?, it.y?)));
        let route = |(index, Edge { ends: [from, to], .. }): (usize, &Edge)| {
            let edge = graph.edge(&name(*from), &name(*to), Some(&name(index)))?;
            let points = Vec::from_iter(edge.points.iter().map(|it| point(it.x, it.y)));
            let label =
                edge.x.zip(edge.y).map_or(*points.get(points.len() / 2)?, |(x, y)| point(x, y));
            Some(Route { points, label })
        };
        Self {
            centers: (0..sizes.len()).map(|index| center(index).unwrap_or_default()).collect(),
            routes: edges.iter().enumerate().map(|edge| route(edge).unwrap_or_default()).collect(),
        }
    }

    fn crossings(&self) -> usize {
        let pieces = Vec::from_iter(self.routes.iter().flat_map(|route| route.points.windows(2)));
        let side = |line: &[Pos2], point: Pos2| (line[1] - line[0]).rot90().dot(point - line[0]);
        let straddles = |a: &[Pos2], b: &[Pos2]| side(a, b[0]) * side(a, b[1]) < -1.0;
        let pairs = pieces
            .iter()
            .enumerate()
            .flat_map(|(index, a)| pieces[..index].iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| straddles(a, b) && straddles(b, a)).count()
    }

    /// `dagre` draws straight to the middle of each layer, which cuts the corners of a tall box in
    /// it. This makes every edge run vertically for as long as it is within a layer.
    fn keep_clear_of_boxes(&mut self, sizes: &[Vec2], edges: &[Edge]) {
        let boxes = Vec::from_iter(
            self.centers.iter().zip(sizes).map(|(&at, &size)| Rect::from_center_size(at, size)),
        );
        let layer_at = |y: f32| {
            let within = boxes.iter().filter(|it| (it.center().y - y).abs() < 0.5);
            within.map(Rect::y_range).max_by(|a, b| a.span().total_cmp(&b.span()))
        };
        let toward = |range: Rangef, other: Pos2| range.clamp(other.y);
        for (Route { points, .. }, edge) in self.routes.iter_mut().zip(edges) {
            let [first, second, ..] = points[..] else { continue };
            let leave = |node: usize, end: Pos2, next: Pos2| {
                let (rect, layer) = (boxes[node], layer_at(boxes[node].center().y));
                let Some(layer) = layer.filter(|it| it.span() > rect.height() + 2.0 * SLACK) else {
                    return vec![end];
                };
                let x = rect.center().x + 0.8 * (end.x - rect.center().x);
                vec![pos2(x, toward(rect.y_range(), next)), pos2(x, toward(layer, next))]
            };
            let mut clear = leave(edge.ends[0], first, second);
            for near in points.windows(3) {
                match layer_at(near[1].y) {
                    Some(layer) => clear.extend(
                        [near[0], near[1], near[2]].map(|it| pos2(near[1].x, toward(layer, it))),
                    ),
                    None => clear.push(near[1]),
                }
            }
            clear.extend(
                leave(edge.ends[1], points[points.len() - 1], points[points.len() - 2])
                    .into_iter()
                    .rev(),
            );
            *points = clear;
        }
    }
}
