//! Who follows whom.

use super::{Agent, State, World};
use crate::behavior::Leader;
use crate::error::Error;
use crate::id::{AgentId, Key, Subject};
use crate::math::Point;

impl World {
    /// Gives an agent a leader, or none. Its behaviour can then keep a distance from that target or
    /// agent, or walk in formation with it. A follower always knows where its leader is.
    ///
    /// The followers of one leader take their places in the order of their ids.
    ///
    /// # Errors
    /// [`Error::StaleId`] for either of them, and [`Error::OwnLeader`].
    #[doc(alias("follow", "formation", "companion"))]
    pub fn set_agent_leader(&mut self, id: AgentId, leader: Option<Subject>) -> Result<(), Error> {
        self.state.agents.get(id.0)?;
        leader.map(|leader| self.state.position_of(leader).ok_or(Error::StaleId)).transpose()?;
        if leader == Some(Subject::Agent(id)) {
            return Err(Error::OwnLeader);
        }
        let followers = &mut self.state.followers;
        followers.retain(|&(_, follower)| follower != id);
        if let Some(leader) = leader {
            followers
                .insert(followers.partition_point(|&other| other < (leader, id)), (leader, id));
        }
        self.recorder.set_agent_leader(&id, &leader);
        Ok(())
    }
}

impl State {
    fn position_of(&self, subject: Subject) -> Option<Point> {
        match subject {
            Subject::Target(id) => self.targets.get(id.0).ok().map(|target| target.position),
            Subject::Agent(id) => self.agents.headers.get(id.0).ok().map(|header| header.position),
        }
    }

    /// Lists what each enabled follower knows of its leader, sorted by follower. It forgets the
    /// pairs of which one has been removed.
    pub(super) fn find_leaders(&mut self, leaders: &mut Vec<(Key, Leader)>) {
        let mut followers = std::mem::take(&mut self.followers);
        followers.retain(|&(leader, id)| {
            self.position_of(leader).is_some() && self.agents.headers.get(id.0).is_ok()
        });
        leaders.clear();
        for group in followers.chunk_by(|a, b| a.0 == b.0) {
            let Some(position) = self.position_of(group[0].0) else { continue };
            let headers = group
                .iter()
                .filter_map(|&(_, id)| Some((id.0, self.agents.headers.get(id.0).ok()?)));
            let mut ahead = position;
            for ((key, header), place) in headers.filter(|(_, header)| !header.is_disabled).zip(0..)
            {
                leaders.push((
                    key,
                    Leader {
                        position,
                        place,
                        ahead: std::mem::replace(&mut ahead, header.position),
                    },
                ));
            }
        }
        leaders.sort_unstable_by_key(|&(key, _)| key);
        self.followers = followers;
    }
}

impl Agent<'_> {
    /// The [leader](World::set_agent_leader) that it was given, unless that has been removed.
    pub fn leader(self) -> Option<Subject> {
        let &(leader, _) =
            self.state.followers.iter().find(|&&(_, follower)| follower == self.id)?;
        self.state.position_of(leader).map(|_| leader)
    }
}
