//! Compares one of our games with the library's replay of it, by what its agents do.

use watchkeep::{Agent, Replay};

use super::{History, Reel};

impl History {
    /// The first tick in which an agent's state or intent, or the player's position, differs.
    ///
    /// This is for a recording from another release. The library replays it as that release did,
    /// while the game is played by this one, so the two worlds may act alike and hash differently.
    pub fn first_difference(&self, replay: &mut Replay) -> Option<u64> {
        let mut reel = Reel::new(self.clone());
        let outputs = |agent: Agent<'_>| (agent.id(), agent.state().to_owned(), agent.intent());
        (replay.first_tick() + 1..=replay.last_tick()).find(|&tick| {
            reel.seek(tick);
            replay.seek(tick);
            let (ours, theirs) = (reel.game().world(), replay.world());
            // A crow that is shot in this tick is already gone from the game's world.
            let acts_alike = |agent: Agent<'_>| {
                theirs.agent(agent.id()).map(outputs).ok() == Some(outputs(agent))
            };
            ours.tick() != tick
                || !ours.agents().all(acts_alike)
                || !ours.targets().eq(theirs.targets())
        })
    }
}
