//! The host's calls that say what things are: kinds, teams and names.

use super::{Agent, World};
use crate::error::Error;
use crate::id::{AgentId, Subject, TargetId};
use crate::kinds::Relation;
use crate::names::{Label, NameId};
use crate::sense::Identity;

impl World {
    /// Says what a target is, such as `"body"`, for behaviours to tell it from others. A kind needs
    /// no declaration, and `""` is none.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::InvalidName`], and [`Error::TooMany`] for a world's 1,001st kind.
    pub fn set_target_kind(&mut self, id: TargetId, kind: &str) -> Result<(), Error> {
        let identity = &mut self.state.targets.get_mut(id.0)?.identity;
        identity.set_kind(self.state.kinds.add(kind)?);
        self.recorder.set_target_kind(&id, &kind.into());
        Ok(())
    }

    /// The same for an agent. Others see it if their behaviour asks for that kind, whatever its team,
    /// and even while it is [disabled](Self::set_agent_enabled).
    ///
    /// # Errors
    /// As for [`World::set_target_kind`].
    pub fn set_agent_kind(&mut self, id: AgentId, kind: &str) -> Result<(), Error> {
        let agent = self.state.agents.get_mut(id.0)?.1;
        let named = self.state.kinds.add(kind)?;
        agent.change_settings(|settings| settings.identity.set_kind(named));
        self.recorder.set_agent_kind(&id, &kind.into());
        Ok(())
    }

    /// The kind that a target or an agent was given.
    pub fn kind_of(&self, subject: Subject) -> Option<&str> {
        self.kind_name(self.identity(subject)?.kind?)
    }

    /// The text of a kind that this world has been given, such as a [lead's](crate::Stimulus::named_kind).
    pub fn kind_name(&self, kind: NameId) -> Option<&str> {
        self.state.kinds.text(kind)
    }

    /// What explanations and the debugger call a target. Agents never learn it, and `""` is none.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::InvalidName`].
    pub fn set_target_name(&mut self, id: TargetId, name: &str) -> Result<(), Error> {
        let label = Label::new("name", name)?;
        self.state.targets.get_mut(id.0)?.identity.name = label;
        self.recorder.set_target_name(&id, &name.into());
        Ok(())
    }

    /// The same for an agent.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::InvalidName`].
    pub fn set_agent_name(&mut self, id: AgentId, name: &str) -> Result<(), Error> {
        let label = Label::new("name", name)?;
        self.state.agents.get_mut(id.0)?.1.change_settings(|it| it.identity.name = label);
        self.recorder.set_agent_name(&id, &name.into());
        Ok(())
    }

    /// The name that a target or an agent was given.
    pub fn name_of(&self, subject: Subject) -> Option<&str> {
        Some(&self.identity(subject)?.name.as_ref()?.0)
    }

    /// Moves an agent to another [team](crate::AgentDef::with_team).
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_agent_team(&mut self, id: AgentId, team: u32) -> Result<(), Error> {
        self.state.agents.get_mut(id.0)?.1.team = team;
        self.recorder.set_agent_team(&id, &team);
        Ok(())
    }

    /// Says how two teams treat each other, both ways. The agents of hostile teams see each other as
    /// they see targets.
    ///
    /// Until this is called, a team is friendly to itself, hostile to the targets of other teams,
    /// and neutral to their agents.
    ///
    /// # Errors
    /// [`Error::TooMany`] past 100,000 pairs.
    #[doc(alias = "faction")]
    pub fn set_relation(&mut self, one: u32, other: u32, relation: Relation) -> Result<(), Error> {
        self.state.relations.set(one, other, relation)?;
        self.recorder.set_relation(&one, &other, &relation);
        Ok(())
    }

    /// How the agents of two teams treat each other.
    pub fn relation(&self, one: u32, other: u32) -> Relation {
        self.state.relations.between(one, Some(other)).unwrap_or(Relation::Neutral)
    }

    fn identity(&self, subject: Subject) -> Option<&Identity> {
        match subject {
            Subject::Target(id) => Some(&self.state.targets.get(id.0).ok()?.identity),
            Subject::Agent(id) => self.state.agents.get(id.0).ok()?.1.identity(),
        }
    }
}

impl<'w> Agent<'w> {
    /// The [kind](World::set_agent_kind) that it was given.
    pub fn kind(self) -> Option<&'w str> {
        self.state.kinds.text(self.data.identity()?.kind?)
    }

    /// The [name](World::set_agent_name) that it was given.
    pub fn name(self) -> Option<&'w str> {
        Some(&self.data.identity()?.name.as_ref()?.0)
    }
}
