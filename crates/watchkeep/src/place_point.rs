//! An exact position that files of the first release hold as a cell.

use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer, require};
use crate::math::{Cell, ONE, Point};

/// It is saved as its cell, followed by its offset from the cell's centre if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlacePoint(pub Point);

impl PlacePoint {
    pub fn center_of(cell: Cell) -> Self {
        Self(Point::center_of(cell))
    }

    #[inline]
    pub fn cell(self) -> Cell {
        self.0.cell()
    }

    pub fn offset(self) -> Point {
        self.0 - Point::center_of(self.cell())
    }
}

pub(crate) fn is_within_a_cell(offset: Point) -> bool {
    [offset.x, offset.y].iter().all(|part| (-ONE / 2..ONE / 2).contains(part))
}

impl Field for PlacePoint {
    fn digest(&self, sum: &mut Checksum) {
        self.cell().digest(sum);
        sum.field(1, &self.offset());
    }

    fn save(&self, writer: &mut Writer) {
        let (cell, offset) = (self.cell(), self.offset());
        let parts = [cell.x, cell.y, offset.x, offset.y];
        writer.encode(&parts[..if offset == Point::ZERO { 2 } else { 4 }]);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let (length, mut parts) = (reader.array()?, [0; 4]);
        require(length == 2 || length == 4, "a position")?;
        parts[..length].iter_mut().try_for_each(|part| reader.decode().map(|it| *part = it))?;
        let (cell, offset) = (Cell::new(parts[0], parts[1]), Point { x: parts[2], y: parts[3] });
        require(
            cell.manhattan(Cell::default()) <= 2_000_004 && is_within_a_cell(offset),
            "a position",
        )?;
        Ok(Self(Point::center_of(cell) + offset))
    }

    fn is_default(&self) -> bool {
        *self == Self::center_of(Cell::default())
    }

    fn default_value() -> Option<Self> {
        Some(Self::center_of(Cell::default()))
    }
}
