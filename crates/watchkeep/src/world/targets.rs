//! What the host gives agents to perceive: targets, noises, and sightings of its own.

use super::config::to_factor;
use super::{Noise, World};
use crate::error::Error;
use crate::id::{AgentId, TargetId};
use crate::math::{ONE, Point, Vec2};
use crate::sense::{HostSighting, Sound, Target};

impl World {
    /// Adds something for agents to see, such as the player. It is on no team, and fully exposed.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn add_target(&mut self, position: Vec2) -> Result<TargetId, Error> {
        let (point, identity) = (self.coordinates().point(position)?, Default::default());
        let target = Target {
            position: point,
            exposure: ONE as u32,
            team: None,
            identity,
            solid: Default::default(),
            is_crouching: false,
            hiding_place: None,
            entering_at: None,
        };
        let id = TargetId(self.state.targets.insert(target)?);
        self.recorder.add_target(&position);
        Ok(id)
    }

    /// Every target of any [floor](World::target_floor), with where it was last reported.
    pub fn targets(&self) -> impl Iterator<Item = (TargetId, Vec2)> {
        let targets = self.state.targets.iter();
        targets.map(|(key, target)| (TargetId(key), self.position_of(target.position)))
    }

    /// Removes a target. Agents still remember where they saw it.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), Error> {
        self.state.targets.remove(id.0)?;
        self.recorder.remove_target(&id);
        Ok(())
    }

    /// Reports where a target is.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_target_position(&mut self, id: TargetId, position: Vec2) -> Result<(), Error> {
        let to = self.moved_to(position, || Ok(self.state.targets.get(id.0)?.position))?;
        let by = to - std::mem::replace(&mut self.state.targets.get_mut(id.0)?.position, to);
        if by != Point::ZERO {
            self.recorder.move_target(&id, &by.x, &by.y);
        }
        Ok(())
    }

    /// Where a target is, on [its floor](Self::target_floor).
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn target_position(&self, id: TargetId) -> Result<Vec2, Error> {
        Ok(self.position_of(self.state.targets.get(id.0)?.position))
    }

    /// How much of a target shows, from 0 to 1. One that crouches at 0.5 is seen half as far, and
    /// one that hides at 0 not at all.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_target_exposure(&mut self, id: TargetId, exposure: f32) -> Result<(), Error> {
        self.state.targets.get_mut(id.0)?.exposure = to_factor("the exposure", exposure, 1.0)?;
        self.recorder.set_target_exposure(&id, &exposure);
        Ok(())
    }

    /// A target that crouches is hidden by a [low wall](crate::Terrain::LOW_WALL) within two tiles of it,
    /// except from an agent within its `sight.touch`.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_target_crouching(&mut self, id: TargetId, is_crouching: bool) -> Result<(), Error> {
        if std::mem::replace(&mut self.state.targets.get_mut(id.0)?.is_crouching, is_crouching)
            != is_crouching
        {
            self.recorder.set_target_crouching(&id, &is_crouching);
        }
        Ok(())
    }

    /// Puts a target on a [team](crate::AgentDef::with_team), as with a disguise, or on none.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_target_team(&mut self, id: TargetId, team: Option<u32>) -> Result<(), Error> {
        self.state.targets.get_mut(id.0)?.team = team;
        self.recorder.set_target_team(&id, &team);
        Ok(())
    }

    /// Makes a noise, which agents hear in the next tick. One on a wall's face, where a raycast ends,
    /// is made on that side of the wall.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], and for its kind as for [`World::set_target_kind`].
    pub fn make_noise(&mut self, noise: impl Into<Noise>) -> Result<(), Error> {
        let noise @ Noise { position, loudness, team, .. } = noise.into();
        let position = self.coordinates().point_off_the_wall(position)?;
        self.state.sounds.push(Sound {
            position,
            loudness: to_factor("the loudness", loudness, 1000.0)?,
            team,
            kind: self.state.kinds.add(&noise.kind)?,
        });
        self.recorder.make_noise(&noise);
        Ok(())
    }

    /// Makes an agent see a target in the next tick, whatever lies between them. This is for hosts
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
        self.state.sightings.push(HostSighting {
            agent,
            target,
            clarity: to_factor("the clarity", clarity, 1.0)?,
        });
        self.recorder.report_sighting(&agent, &target, &clarity);
        Ok(())
    }
}
