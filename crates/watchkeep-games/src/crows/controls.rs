//! The pilot's keys and their spelling.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    Fire,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{entry:?} {cause}")]
pub struct BadKeys {
    entry: String,
    cause: &'static str,
}

/// Reads keys such as `10:left,25:fire` into the order of their ticks.
pub fn parse_keys(text: &str) -> Result<Vec<(u64, Control)>, BadKeys> {
    let entries = text.split(',').map(str::trim).filter(|entry| !entry.is_empty());
    let parse = |entry: &str| {
        let bad = |cause| BadKeys { entry: entry.into(), cause };
        let (tick, key) =
            entry.split_once(':').ok_or_else(|| bad("is not TICK:KEY, as in 10:left,25:fire"))?;
        let tick = tick.trim().parse().ok().filter(|&tick| tick > 0);
        let tick = tick.ok_or_else(|| bad("does not begin with a tick, a whole number from 1"))?;
        let control = match key.trim().to_ascii_lowercase().as_str() {
            "left" => Control::Left,
            "right" => Control::Right,
            "up" => Control::Up,
            "down" => Control::Down,
            "fire" => Control::Fire,
            _ => return Err(bad("has no known key; use left, right, up, down or fire")),
        };
        Ok((tick, control))
    };
    let mut keys = entries.map(parse).collect::<Result<Vec<_>, _>>()?;
    keys.sort_by_key(|&(tick, _)| tick);
    Ok(keys)
}
