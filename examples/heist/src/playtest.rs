//! Whether the vault can be robbed, by this game's own rules of shooting and knock-outs.

use watchkeep::{AgentDef, AgentId, Behavior, Error, Vec2, World};
use watchkeep_solver::{Body, Findings, HostModel, Outcome, Player, Playtest, Rules};

use crate::game::tile;
use crate::{Game, Mode, physics::TILE, scenes::BASE};

#[derive(Clone)]
struct Heist {
    world: World,
    health: u32,
    has_blackjack: bool,
}

impl Rules for Heist {
    /// The soldier to knock out.
    type Action = AgentId;

    fn world(&self) -> &World {
        &self.world
    }
    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
    /// A shot hits within five tiles, and the second hit kills.
    fn after_tick(&mut self, player: &Body) -> Result<Outcome, Error> {
        let shots = self.world.agents().filter_map(|it| Some((it.task()?.clone(), it.position())));
        for (shot, from) in Vec::from_iter(shots.filter(|it| &*it.0.name == "shoot")) {
            let hits = (player.position - from).length() < 5.0 * TILE;
            self.health = self.health.saturating_sub(hits.into());
            self.world.finish_task(shot.id, hits)?;
        }
        Ok(if self.health == 0 { Outcome::Lost } else { Outcome::Playing })
    }
    fn actions(&self, player: &Body) -> Vec<AgentId> {
        let unaware = self.world.agents().filter(|it| it.is_enabled() && !it.is_in_state("combat"));
        let near = unaware.filter(|it| (it.position() - player.position).length() < 1.5 * TILE);
        near.filter(|_| self.has_blackjack).map(|soldier| soldier.id()).collect()
    }
    fn act(&mut self, &soldier: &AgentId) -> Result<f32, Error> {
        self.world.set_agent_enabled(soldier, false).map(|()| 0.5)
    }
}

/// Looks for a way to the loot, which a soldier watches, and out again.
pub fn playtest(has_blackjack: bool) -> crate::Result<Findings<AgentId>> {
    let mut world = Game::new(&BASE, Mode::Plain)?.world;
    for (post, facing) in [(tile(20, 4), Vec2::new(0.0, -1.0)), (tile(9, 7), Vec2::new(-1.0, 0.0))]
    {
        world.add_agent(AgentDef::new(&Behavior::soldier(), post).with_facing(facing))?;
    }
    let player = Player::new(world.add_target(tile(2, 2))?).with_speed(3.0).with_acceleration(15.0);
    let model = HostModel::new().with_own_task("shoot").with_task("reload", 1.5);
    let playtest = Playtest::new(Heist { world, health: 2, has_blackjack }, player, tile(22, 1));
    let playtest = playtest.with_next_goal(tile(2, 2)).with_host_model(model);
    Ok(playtest.with_max_states(1000).run(&mut |_| true)?)
}
