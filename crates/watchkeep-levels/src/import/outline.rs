//! The shapes of objects, in the editor's pixels.

use std::ops::Range;
use std::rc::Rc;

use super::projection::Projection;

/// Across and down.
pub(super) type Pixel = [f64; 2];

#[derive(Clone)]
pub(super) enum Form {
    Rectangle,
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
    /// The points are from the pivot.
    Polygon(Rc<[Pixel]>),
    Polyline(Rc<[Pixel]>),
    Point,
}

#[derive(Clone)]
pub(super) struct Outline {
    pub form: Form,
    /// What it is turned about.
    pub pivot: Pixel,
    /// Before it is turned: from the pivot to its top left corner, and its size.
    pub corner: Pixel,
    pub size: Pixel,
    /// Clockwise.
    pub degrees: f64,
    /// The turn is on the screen, so it also shears a shape that lies on isometric ground.
    pub screen: Projection,
}

/// A rounded corner is traced with this many straight lines, which stray by 1/7,000 of its radius.
const STEPS_A_CORNER: usize = 48;

/// The box round some points, as a range for each axis.
pub(super) fn bounds(points: &[Pixel]) -> [Range<f64>; 2] {
    [0, 1].map(|axis| {
        let along = || points.iter().map(|point| point[axis]);
        along().fold(f64::MAX, f64::min)..along().fold(f64::MIN, f64::max)
    })
}

impl Outline {
    pub fn rectangle(top_left: Pixel, size: Pixel) -> Self {
        let (form, screen) = (Form::Rectangle, Projection::Orthogonal);
        Self { form, pivot: top_left, corner: [0.0; 2], size, degrees: 0.0, screen }
    }

    /// Its corners in order. A round form has those of its box.
    pub fn points(&self) -> Vec<Pixel> {
        let ([left, top], [width, height]) = (self.corner, self.size);
        let corners =
            [[left, top], [left + width, top], [left + width, top + height], [left, top + height]];
        let points = match &self.form {
            Form::Polygon(points) | Form::Polyline(points) => &points[..],
            Form::Point => &[[0.0; 2]],
            Form::Rectangle | Form::Ellipse | Form::Capsule => &corners,
        };
        points.iter().map(|&point| self.turned(point)).collect()
    }

    /// Like [`Self::points`], but a round form has points along its curve.
    pub fn boundary(&self) -> Vec<Pixel> {
        let Some(radii) = self.corner_radii() else { return self.points() };
        let point = |quarter: usize, step: usize| {
            let turns = (quarter as f64 + step as f64 / STEPS_A_CORNER as f64) / 4.0;
            let (sin, cos) = libm::sincos(turns * std::f64::consts::TAU);
            let side = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]][quarter];
            self.turned([0, 1].map(|axis| {
                let straight = side[axis] * (self.size[axis].abs() / 2.0 - radii[axis]);
                self.corner[axis]
                    + self.size[axis] / 2.0
                    + straight
                    + radii[axis] * [cos, sin][axis]
            }))
        };
        let corner = |quarter| (0..=STEPS_A_CORNER).map(move |step| (quarter, step));
        (0..4).flat_map(corner).map(|(quarter, step)| point(quarter, step)).collect()
    }

    /// A polygon or a polyline through the images of its boundary's points. A point stays one.
    pub fn transformed(&self, transform: impl Fn(Pixel) -> Pixel) -> Self {
        if self.is_point() {
            let pivot = transform(self.anchor());
            return Self { form: Form::Point, ..Self::rectangle(pivot, [0.0; 2]) };
        }
        let points = self.boundary().into_iter().map(transform).collect();
        let form = if self.is_closed() { Form::Polygon(points) } else { Form::Polyline(points) };
        Self { form, ..Self::rectangle([0.0; 2], [0.0; 2]) }
    }

    /// Where a point lies that was this far from the pivot before the turn.
    pub fn turned(&self, point: Pixel) -> Pixel {
        let [x, y] = self.rotate(point, 1.0);
        [self.pivot[0] + x, self.pivot[1] + y]
    }

    /// How many [`Self::points`] it has.
    pub fn corner_count(&self) -> usize {
        match &self.form {
            Form::Polygon(points) | Form::Polyline(points) => points.len(),
            Form::Point => 1,
            Form::Rectangle | Form::Ellipse | Form::Capsule => 4,
        }
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self.form, Form::Polyline(_) | Form::Point)
    }

    pub fn is_box(&self) -> bool {
        matches!(self.form, Form::Rectangle | Form::Ellipse | Form::Capsule)
    }

    pub fn is_point(&self) -> bool {
        matches!(self.form, Form::Point) || (self.is_box() && self.size == [0.0; 2])
    }

    pub fn is_line(&self) -> bool {
        matches!(self.form, Form::Polygon(_) | Form::Polyline(_))
    }

    /// The middle of a box, or the first point of a line.
    pub fn anchor(&self) -> Pixel {
        match self.points()[..] {
            [a, _, c, _] if !self.is_line() => [0, 1].map(|axis| f64::midpoint(a[axis], c[axis])),
            [first, ..] => first,
            [] => self.pivot,
        }
    }

    /// The stretches of a horizontal line that lie inside. Left and top edges count, and the
    /// others do not. `points` are its own.
    pub fn stretches(&self, points: &[Pixel], y: f64) -> Vec<Range<f64>> {
        if !self.is_closed() {
            return Vec::new();
        }
        let edges = points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
        let mut crossings: Vec<_> =
            edges.map(|(a, b)| a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])).collect();
        crossings.sort_by(f64::total_cmp);
        crossings.as_chunks().0.iter().map(|&[from, to]| from..to).collect()
    }

    /// For a point within its stretches: whether no rounded corner leaves it out.
    pub fn holds(&self, [x, y]: Pixel) -> bool {
        let Some(radii) = self.corner_radii() else { return true };
        let half = self.size.map(|side| side.abs() / 2.0);
        let unturned = self.rotate([x - self.pivot[0], y - self.pivot[1]], -1.0);
        let past = |axis: usize| {
            let from_middle = (unturned[axis] - self.corner[axis] - self.size[axis] / 2.0).abs();
            (from_middle - (half[axis] - radii[axis])).max(0.0) / radii[axis]
        };
        past(0) * past(0) + past(1) * past(1) <= 1.0
    }

    fn corner_radii(&self) -> Option<Pixel> {
        let half = self.size.map(|side| side.abs() / 2.0);
        match self.form {
            Form::Ellipse => Some(half),
            Form::Capsule => Some([half[0].min(half[1]); 2]),
            _ => None,
        }
    }

    /// Turns a point about the origin, or back if `sign` is -1.
    fn rotate(&self, point: Pixel, sign: f64) -> Pixel {
        if self.degrees == 0.0 {
            return point;
        }
        let ((sin, cos), [x, y]) = (self.sin_cos(), self.screen.to_screen(point));
        self.screen.to_ground([x * cos - y * sin * sign, x * sin * sign + y * cos])
    }

    /// Exact for quarter turns, whose edges often pass through cells' centres.
    fn sin_cos(&self) -> (f64, f64) {
        match self.degrees.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        }
    }
}
