//! How a map's ground is drawn on the screen.
//!
//! A drawing's pixels are on the ground, where tiles are rectangles. That is also how Tiled stores
//! the objects of an isometric map, with tiles that are as wide as they are high. Layers' offsets,
//! rotations and pictures are on the screen.

use super::outline::{Outline, Pixel};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Projection {
    #[default]
    Orthogonal,
    /// The ground's x runs down to the right, and its y down to the left.
    Isometric {
        /// A tile's width on the screen, divided by its height.
        aspect: f64,
    },
}

impl Projection {
    /// For tiles of that size on the screen.
    pub fn isometric([width, height]: Pixel) -> Self {
        Self::Isometric { aspect: width / height }
    }

    pub fn is_isometric(self) -> bool {
        self != Self::Orthogonal
    }

    /// The origin stays where it is.
    pub fn to_screen(self, [x, y]: Pixel) -> Pixel {
        match self {
            Self::Orthogonal => [x, y],
            Self::Isometric { aspect } => [(x - y) * aspect / 2.0, (x + y) / 2.0],
        }
    }

    pub fn to_ground(self, [x, y]: Pixel) -> Pixel {
        match self {
            Self::Orthogonal => [x, y],
            Self::Isometric { aspect } => [y + x / aspect, y - x / aspect],
        }
    }

    /// The size of the box on the screen that holds a tile of this size on the ground.
    pub fn size_on_screen(self, tile: Pixel) -> Pixel {
        match self {
            Self::Orthogonal => tile,
            Self::Isometric { aspect } => [tile[1] * aspect, tile[1]],
        }
    }

    /// The ground under a picture whose box is `picture`, measured from the pivot. An isometric
    /// picture stands upright on the largest diamond that fits in its bottom.
    pub fn under_picture(self, pivot: Pixel, picture: &Outline) -> Outline {
        let Self::Isometric { aspect } = self else { return Outline { pivot, ..picture.clone() } };
        let ([left, top], [width, height]) = (picture.corner, picture.size);
        let side = (width.abs() / aspect).min(height.abs());
        let middle = picture.turned([left + width / 2.0, top + height - side / 2.0]);
        let corner = self.to_ground(middle).map(|at| at - side / 2.0);
        Outline { corner, ..Outline::rectangle(pivot, [side; 2]) }
    }
}
