//! A guard waits for an animation to end, unless a noise cuts it short.

use std::collections::BTreeMap;

use watchkeep::{AgentDef, Behavior, Error, Event, TaskId, World};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

/// The animation of each running task, with the number of its frames that are left.
#[derive(Default)]
pub struct Animations {
    playing: BTreeMap<TaskId, u32>,
}

fn frames_of(animation: &str) -> u32 {
    match animation {
        "drink" | "talk" => 120,
        "reload" => 60,
        _ => 12,
    }
}

impl Animations {
    pub fn update(&mut self, world: &mut World, events: &[Event]) -> Result {
        for event in events {
            match event {
                Event::TaskStarted { task, name, .. } => {
                    self.playing.insert(*task, frames_of(name));
                }
                Event::TaskCancelled { task, .. } => _ = self.playing.remove(task),
                _ => {}
            }
        }
        self.playing.values_mut().for_each(|frames| *frames -= 1);
        for (task, _) in self.playing.extract_if(.., |_, frames| *frames == 0) {
            // A call of ours in this frame may have cancelled it.
            if let Err(error) = world.finish_task(task, true) {
                assert_eq!(error, Error::TaskEnded);
            }
        }
        Ok(())
    }
}

pub fn play(mode: Mode) -> Result<Game> {
    let (mut game, behavior) = (
        Game::new(&BASE, mode)?,
        Behavior::from_toml(include_str!("../../behaviors/coffee.toml"))?,
    );
    let guard =
        game.spawn(AgentDef::new(&behavior, tile(9, 3)).with_place("machine", tile(14, 1)))?;
    let mut animations = Animations::default();
    let mut run_until = |game: &mut Game, state: &str| {
        game.run_until(10.0, |game| {
            animations.update(&mut game.world, &game.events)?;
            Ok(game.agent(guard).state() == state)
        })
        .map(|()| (game.seconds(), animations.playing.len()))
    };
    let ((began, playing), (ended, _)) =
        (run_until(&mut game, "drink")?, run_until(&mut game, "patrol")?);
    assert!(playing == 1 && (ended - began - 2.0).abs() < 0.05, "{playing}, {began}, {ended}");

    run_until(&mut game, "drink")?;
    game.world.make_noise(tile(10, 2))?;
    assert_eq!(run_until(&mut game, "notice")?.1, 0);
    Ok(game)
}
