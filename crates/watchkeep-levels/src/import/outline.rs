//! The shapes of objects, in the editor's pixels.

use std::ops::Range;
use std::rc::Rc;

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
}

impl Outline {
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
        let (sin, cos) = self.sin_cos();
        points
            .iter()
            .map(|[x, y]| [self.pivot[0] + x * cos - y * sin, self.pivot[1] + x * sin + y * cos])
            .collect()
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
        if matches!(self.form, Form::Polyline(_) | Form::Point) {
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
        let half = self.size.map(|side| side.abs() / 2.0);
        let radii = match self.form {
            Form::Ellipse => half,
            Form::Capsule => [half[0].min(half[1]); 2],
            _ => return true,
        };
        let ((sin, cos), x, y) = (self.sin_cos(), x - self.pivot[0], y - self.pivot[1]);
        let unturned = [x * cos + y * sin, y * cos - x * sin];
        let past = |axis: usize| {
            let from_middle = (unturned[axis] - self.corner[axis] - self.size[axis] / 2.0).abs();
            (from_middle - (half[axis] - radii[axis])).max(0.0) / radii[axis]
        };
        past(0) * past(0) + past(1) * past(1) <= 1.0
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
