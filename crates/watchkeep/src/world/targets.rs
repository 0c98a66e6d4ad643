//! What the host gives agents to perceive: targets, noises, and sightings of its own.

use super::hearsay::Reported;
use super::stage::to_factor;
use super::{Noise, World};
use crate::error::Error;
use crate::format::v1::Input;
use crate::id::{AgentId, TargetId};
use crate::math::{ONE, Point, Vec2};
use crate::sense::{Sound, Target};

impl World {
    /// Adds a body for agents to see, such as the player. It is on no team, and fully exposed.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn add_target(&mut self, position: Vec2) -> Result<TargetId, Error> {
        let target =
            Target { position: self.stage.to_point(position)?, exposure: ONE as u32, team: None };
        let id = TargetId(self.state.targets.insert(target)?);
        self.tape.note(|_| Input::AddTarget(position.into()));
        Ok(id)
    }

    /// Every target, with where it was last reported.
    pub fn targets(&self) -> impl Iterator<Item = (TargetId, Vec2)> {
        let targets = self.state.targets.iter();
        targets.map(|(key, target)| (TargetId(key), self.stage.to_units(target.position)))
    }

    /// Removes a target. Agents still remember where they saw it.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), Error> {
        self.state.targets.remove(id.0)?;
        self.tape.note(|_| Input::RemoveTarget(id.to_bits()));
        Ok(())
    }

    /// Reports where a target is.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_target_position(&mut self, id: TargetId, position: Vec2) -> Result<(), Error> {
        let to = self.stage.to_point(position)?;
        let by = to - std::mem::replace(&mut self.state.targets.get_mut(id.0)?.position, to);
        if by != Point::ZERO {
            self.tape.note(|_| Input::PlaceTarget { id: id.to_bits(), by: [by.x, by.y] });
        }
        Ok(())
    }

    /// How much of a target shows, from 0 to 1. One that crouches at 0.5 is seen half as far, and
    /// one that hides at 0 not at all.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_target_exposure(&mut self, id: TargetId, exposure: f32) -> Result<(), Error> {
        self.state.targets.get_mut(id.0)?.exposure = to_factor("the exposure", exposure, 1.0)?;
        self.tape.note(|_| Input::SetExposure(id.to_bits(), exposure));
        Ok(())
    }

    /// Puts a target on a [team](crate::AgentDef::with_team), as with a disguise, or on none.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_target_team(&mut self, id: TargetId, team: Option<u32>) -> Result<(), Error> {
        self.state.targets.get_mut(id.0)?.team = team;
        self.tape.note(|_| Input::SetTeam(id.to_bits(), team));
        Ok(())
    }

    /// Makes a noise, which agents hear in the next tick.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn make_noise(&mut self, noise: impl Into<Noise>) -> Result<(), Error> {
        let Noise { position, loudness, team, name } = noise.into();
        self.state.sounds.push(Sound {
            position: self.stage.to_point(position)?,
            loudness: to_factor("the loudness", loudness, 1000.0)?,
            team,
        });
        self.tape.note(|_| Input::Noise {
            position: position.into(),
            loudness,
            team,
            name: name.into(),
        });
        Ok(())
    }

    /// Has an agent see a target in the next tick, whatever lies between them. This is for hosts
    /// with raycasts of their own. `clarity`, from 0 to 1, scales how fast suspicion builds.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn report_sighting(
        &mut self,
        agent: AgentId,
        target: TargetId,
        clarity: f32,
    ) -> Result<(), Error> {
        self.state.agents.get(agent.0)?;
        self.state.targets.get(target.0)?;
        self.state.sightings.push(Reported {
            agent,
            target,
            clarity: to_factor("the clarity", clarity, 1.0)?,
        });
        self.tape.note(|_| Input::Sighting {
            agent: agent.to_bits(),
            target: target.to_bits(),
            clarity,
        });
        Ok(())
    }
}
