//! Tokens: a squad limits how many of its members do one thing at once.

use crate::id::Key;
use crate::memory::Now;
use crate::world::State;

impl State {
    /// Each token goes to whoever has waited longest. An agent with no squad has it at once.
    pub(super) fn grant_tokens(&mut self, claimants: &[Key], now: Now) {
        // Sorted, these come in a queue for each squad and name, with the holders first.
        let mut asked = Vec::new();
        for (key, _, agent) in self.agents.select(claimants) {
            let program = agent.program();
            for (index, token) in agent.mind.tokens().iter().enumerate() {
                let queue = (agent.mind.squad().ok_or(key), program.names[token.name].clone());
                let place = token.waited_micros.map(std::cmp::Reverse);
                asked.push((queue, place, key, index, program.token_limits[token.name.index()]));
            }
        }
        asked.sort_unstable();
        for queue in asked.chunk_by(|a, b| a.0 == b.0) {
            for (&(_, _, key, index, limit), ahead) in queue.iter().zip(0..) {
                let agent = self.agents.get_mut(key).ok().map(|(_, agent)| agent);
                if let Some(navigation) = agent.and_then(|agent| agent.mind.navigation.as_mut()) {
                    let waited = &mut navigation.tokens[index].waited_micros;
                    *waited = waited
                        .filter(|_| ahead >= limit)
                        .map(|it| it.saturating_add(now.tick_micros));
                }
            }
        }
    }
}
