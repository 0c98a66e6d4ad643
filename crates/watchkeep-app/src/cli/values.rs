//! Reads the values of flags, and says what a wrong one should have been.

use std::fmt::Display;
use std::str::FromStr;

use watchkeep::{Cell, Vec2};
use watchkeep_levels::Location;

pub fn whole<T>(min: T, max: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Copy,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("it must be a whole number from {min} to {max}"))
    }
}

pub fn number(min: f32, max: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| {
            format!("it must be a number from {min} to {max}, with a point for decimals")
        })
    }
}

/// `NAME=NUMBER`, or `NAME` alone.
pub fn name_and_number(
    min: f32,
    max: f32,
) -> impl Fn(&str) -> Result<(String, Option<f32>), String> + Clone {
    move |text| match text.rsplit_once('=') {
        Some((name, value)) => Ok((name.trim().into(), Some(number(min, max)(value)?))),
        None => Ok((text.trim().into(), None)),
    }
}

pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let number = |part: &str| part.trim().parse().ok();
    let cell = text.split_once(',').and_then(|(x, y)| Some(Cell::new(number(x)?, number(y)?)));
    cell.ok_or("a cell is two whole numbers with a comma between them, such as 3,1")
}

/// A cell, and its floor if that is not the ground floor.
pub fn parse_location(text: &str) -> Result<Location, &'static str> {
    match text.rsplit_once(',').filter(|(cell, _)| cell.contains(',')) {
        None => parse_cell(text).map(Location::from),
        Some((cell, floor)) => {
            let floor = floor.trim().parse().or(Err("a floor is a whole number from 0 up"))?;
            Ok(Location::new(floor, parse_cell(cell)?))
        }
    }
}

pub fn parse_direction(text: &str) -> Result<Vec2, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let parts = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let scaled = parts.map(|(x, y)| Vec2::new(x, y) * x.abs().max(y.abs()).recip());
    scaled
        .filter(|way| way.x.is_finite() && way.y.is_finite())
        .ok_or("a direction is two numbers that are not both 0, such as 1,-0.5")
}

pub fn parse_length(text: &str) -> Result<f32, &'static str> {
    let length = text.trim().parse().ok().filter(|&length: &f32| length >= 0.0);
    length.ok_or("it must be a number from 0 up, such as 8 or 1.5")
}
