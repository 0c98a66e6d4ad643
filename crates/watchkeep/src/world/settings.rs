//! What the host may set on one agent, beyond its behaviour. Most agents have none of it.

use super::agent_state::AgentState;
use super::config::to_factor;
use super::{Agent, World};
use crate::behavior::FlockDef;
use crate::error::Error;
use crate::format::{record, require, variants};
use crate::id::AgentId;
use crate::math::{ONE, scaled};
use crate::motion::BodyDef;
use crate::sense::{Identity, Senses};
use crate::space::Space;

const MAX_SCALE: u32 = 10;
/// In fixed-point cells a second.
const MAX_SPEED: u32 = 100_000 * ONE as u32;

/// Something about an agent that the host can [scale](World::set_agent_scale).
#[doc(alias = "difficulty")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stat {
    /// The ranges of its sight. At 0 it is blind.
    Sight,
    /// The range of its hearing. At 0 it is deaf.
    Hearing,
    /// The speed of each of its states, and any velocity that it keeps.
    Speed,
}

variants!(Stat { Sight = 0, Hearing = 1, Speed = 2 });

record! {
    #[derive(Clone, Debug, Default)]
    pub(super) struct HostSettings {
        /// The factors are in fixed point, and `None` is 1.
        sight: Option<u32> = 1,
        hearing: Option<u32> = 2,
        speed: Option<u32> = 3,
        /// Those that its behaviour has set, each with the index of its `Stat`, sorted. They multiply
        /// the host's.
        pub own_scales: Vec<(u16, u32)> = 9,
        pub identity: Identity = flatten,
        /// The squad that it joins when it gets a behaviour with a `[squad]` table.
        pub waiting_squad: Option<u32> = 7,
        /// A copy of the world's, if a tile has several cells.
        pub subdivision: Option<u8> = 8,
        /// Its behaviour's senses, scaled and in cells.
        senses: Senses = transient,
    }
    on_load = |it, _| {
        let scales = [it.sight, it.hearing, it.speed].into_iter().flatten().chain(it.own_scales.iter().map(|it| it.1));
        require(it.subdivision.is_none_or(|cells| (2..=Space::MAX_SUBDIVISION).contains(&cells)), "the subdivision")?;
require(scales.max() <= Some(MAX_SCALE * ONE as u32), "an agent's scale")
    };
}

impl HostSettings {
    fn subdivision(&self) -> u32 {
        self.subdivision.map_or(1, u32::from)
    }

    fn scale(&self, stat: Stat) -> u32 {
        let own = self.own_scales.iter().find(|it| it.0 == stat as u16);
        own.map_or(self.host_scale(stat), |&(_, factor)| scaled(self.host_scale(stat), factor))
    }

    /// For its behaviour's `scale`.
    pub fn set_own_scale(&mut self, stat: u16, factor: u32) {
        self.own_scales.retain(|it| it.0 != stat);
        self.own_scales.extend((factor != ONE as u32).then_some((stat, factor)));
        self.own_scales.sort_unstable();
    }

    fn host_scale(&self, stat: Stat) -> u32 {
        [self.sight, self.hearing, self.speed][stat as usize].unwrap_or(ONE as u32)
    }
}

impl AgentState {
    pub fn change_settings(&mut self, change: impl FnOnce(&mut HostSettings)) {
        change(self.settings.get_or_insert_default());
        self.scale_senses();
    }

    /// Call this when its behaviour has changed.
    pub fn scale_senses(&mut self) {
        if let Some(settings) = &mut self.settings {
            let senses = self.behavior.program().senses;
            settings.senses = senses
                .scaled(settings.scale(Stat::Sight), settings.scale(Stat::Hearing))
                .subdivided(settings.subdivision());
        }
    }

    #[inline]
    pub fn senses(&self) -> &Senses {
        self.settings.as_ref().map_or(&self.program().senses, |settings| &settings.senses)
    }

    #[inline]
    pub fn subdivision(&self) -> u32 {
        self.settings.as_ref().map_or(1, |settings| settings.subdivision())
    }

    /// In cells.
    #[inline]
    pub fn body(&self) -> Option<BodyDef> {
        self.program().body.map(|body| body.subdivided(self.subdivision()))
    }

    /// How many cells wide a gap must be for it.
    pub fn size(&self) -> i32 {
        self.body().map_or(1, |body| body.size())
    }

    /// In cells.
    pub fn flock(&self) -> Option<FlockDef> {
        self.program().flock.map(|flock| flock.subdivided(self.subdivision()))
    }

    pub fn identity(&self) -> Option<&Identity> {
        self.settings.as_ref().map(|settings| &settings.identity)
    }

    #[inline]
    /// What turns the speeds in its behaviour into cells a second, in fixed point.
    pub fn speed_scale(&self) -> u32 {
        self.settings.as_ref().map_or(ONE as u32, |it| it.scale(Stat::Speed) * it.subdivision())
    }

    /// An agent that was sent somewhere goes there even in a state whose speed is 0.
    #[inline]
    pub fn speed(&self) -> u32 {
        let speed = match self.mind.state(self.program()).speed {
            _ if self.is_carried() => 0,
            0 if self.mind.order().is_some() => self.program().speed_when_sent,
            speed => speed,
        };
        if self.settings.is_some() {
            scaled(speed, self.speed_scale()).min(MAX_SPEED)
        } else {
            speed
        }
    }
}

impl World {
    /// Multiplies an agent's sight, hearing or speed by a factor from 0 to 10, in place of any
    /// earlier factor. Use it for a difficulty setting, a flash or a wound.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    #[doc(alias = "difficulty")]
    pub fn set_agent_scale(&mut self, id: AgentId, stat: Stat, factor: f32) -> Result<(), Error> {
        let agent = self.state.agents.get_mut(id.0)?.1;
        let fixed =
            Some(to_factor("the factor", factor, MAX_SCALE.into())?).filter(|&it| it != ONE as u32);
        agent.change_settings(|it| {
            *[&mut it.sight, &mut it.hearing, &mut it.speed][stat as usize] = fixed
        });
        self.recorder.set_agent_scale(&id, &stat, &factor);
        Ok(())
    }
}

impl Agent<'_> {
    /// The factor that the host [set](World::set_agent_scale), or else 1.
    pub fn scale(self, stat: Stat) -> f32 {
        self.data
            .settings
            .as_ref()
            .map_or(1.0, |settings| settings.host_scale(stat) as f32 / ONE as f32)
    }
}
