//! Three soldiers fire at the player from low walls and duck to reload. One runs round his cover.

use std::collections::BTreeSet;

use watchkeep::{AgentDef, Behavior, Vec2};

use super::animation::Animations;
use crate::game::tile;
use crate::{Game, Mode, Result};

const YARD: [&str; 13] = [
    "####################",
    "#..................#",
    "#..........===.....#",
    "#..................#",
    "#.....=............#",
    "#.....=....=.......#",
    "#.....=....=.......#",
    "#..........=.......#",
    "#.....=............#",
    "#.....=............#",
    "#..................#",
    "#..................#",
    "####################",
];

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&YARD, mode)?;
    for y in [3, 6, 9] {
        let soldier = AgentDef::new(&Behavior::soldier(), tile(3, y)).with_squad(0).with_radio();
        game.spawn(soldier.with_facing(Vec2::new(1.0, 0.0)))?;
    }
    let player = tile(12, 6);
    game.world.add_target(player)?;

    let (mut animations, mut have_ducked) = (Animations::default(), BTreeSet::new());
    game.run_until(20.0, |game| {
        animations.update(&mut game.world, &game.events)?;
        let soldiers = || game.world.agents();
        let claimed = Vec::from_iter(
            soldiers().filter(|it| it.is_in_state("reload")).filter_map(|it| it.destination()),
        );
        assert_eq!(BTreeSet::from_iter(&claimed).len(), claimed.len());
        assert!(soldiers().filter(|it| it.state() == "flank").count() <= 1);
        let ducked = soldiers()
            .filter(|it| it.is_crouching() && it.target().is_some_and(|it| !it.is_in_sight));
        have_ducked.extend(ducked.map(|it| it.id()));
        let is_on_his_side = |from: Vec2| (from.y - player.y).abs() > 2.0 * (player.x - from.x);
        let has_flanked =
            soldiers().any(|it| it.state() == "fire" && is_on_his_side(it.position()));
        Ok(has_flanked && have_ducked.len() == 3)
    })?;
    Ok(game)
}
