//! What a script can ask an agent.

use godot::prelude::*;
use watchkeep::Agent;

use super::WatchkeepAgent;
use crate::convert::{NO_POSITION, to_godot};
use crate::nodes::{WatchkeepHidingPlace, WatchkeepSpot};
use crate::scene::body_of;
use crate::simulation::{Handle, Member, Simulation, stuck_word};
use crate::task::WatchkeepTask;

#[godot_api(secondary)]
impl WatchkeepAgent {
    /// Whether it is in a world. If not, the log says why, and the other queries give empty values.
    #[func]
    fn has_joined(&self) -> bool {
        self.ask(|_, _| Some(true)).unwrap_or_default()
    }

    /// Its parent if that is a physics body or an area, and otherwise itself.
    #[func]
    fn get_body(&self) -> Gd<Node2D> {
        body_of(&self.node())
    }

    /// The floor that it is on.
    #[func]
    fn get_floor(&self) -> u32 {
        self.ask(|_, simulation| Some(self.location(simulation).floor().number())).unwrap_or(0)
    }

    /// The name of its behaviour's state. Of nested states, this is the innermost.
    #[func]
    fn get_state(&self) -> GString {
        self.word(|agent| Some(agent.state()))
    }

    /// Whether that is its state, or one in which its state is nested.
    #[func]
    fn is_in_state(&self, state: GString) -> bool {
        self.ask(|agent, _| Some(agent.is_in_state(&state.to_string()))).unwrap_or_default()
    }

    /// How sure it is that something is wrong, from 0 to 1.
    #[func]
    fn get_suspicion(&self) -> f32 {
        self.ask(|agent, _| agent.suspicion()).unwrap_or_default()
    }

    /// The level that its suspicion is at, or an empty string. The stock guard's are `curious`, `wary` and `sure`.
    #[func]
    fn get_suspicion_level(&self) -> GString {
        self.word(|agent| agent.suspicion_level())
    }

    /// The velocity that it wants, in pixels a second.
    #[func]
    fn get_velocity(&self) -> Vector2 {
        self.ask(|agent, _| Some(to_godot(agent.intent().velocity))).unwrap_or_default()
    }

    /// The direction in which it looks, with a length of 1.
    #[func]
    fn get_facing(&self) -> Vector2 {
        self.ask(|agent, _| Some(to_godot(agent.intent().facing))).unwrap_or(Vector2::RIGHT)
    }

    /// The centre of the cell that it wants to enter next, or `Vector2.INF`.
    #[func]
    fn get_next_cell_position(&self) -> Vector2 {
        self.ask(|agent, it| {
            Some(it.map.layout.center_of(agent.floor(), agent.intent().next_cell?))
        })
        .unwrap_or(NO_POSITION)
    }

    /// The centre of the cell that it is heading for, or `Vector2.INF`.
    #[func]
    fn get_destination(&self) -> Vector2 {
        self.ask(|agent, it| {
            Some(it.map.layout.center_of(agent.destination_floor()?, agent.destination()?))
        })
        .unwrap_or(NO_POSITION)
    }

    /// The centres of the cells that it has still to enter, as far as any link.
    #[func]
    fn get_path_points(&self) -> PackedVector2Array {
        self.ask(|agent, it| {
            Some(agent.path().map(|cell| it.map.layout.center_of(agent.floor(), cell)).collect())
        })
        .unwrap_or_default()
    }

    /// The area in which it would see a target that has this much light on it, from 0 to 1, in global
    /// pixels. Give it to a top-level `Polygon2D` to draw a cone. It is empty while the agent is disabled.
    #[func]
    fn get_sight_polygon(&self, #[opt(default = 1.0)] light: f32) -> PackedVector2Array {
        self.ask(|agent, it| {
            let outline = agent.sight_outline(light.clamp(0.0, 1.0)).ok()?;
            Some(outline.into_iter().map(|at| it.map.layout.to_global(agent.floor(), at)).collect())
        })
        .unwrap_or_default()
    }

    /// The `WatchkeepTarget` or `WatchkeepAgent` that it has chosen as its threat, or `null`.
    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        self.ask(|agent, it| it.node_of(Handle::Subject(agent.target()?.subject)))
    }

    /// Where it last saw that threat, or `Vector2.INF`.
    #[func]
    fn get_target_position(&self) -> Vector2 {
        self.ask(|agent, it| {
            agent.target().map(|target| it.map.layout.to_global(target.floor, target.position))
        })
        .unwrap_or(NO_POSITION)
    }

    /// Whether it saw that threat in the last tick.
    #[func]
    fn sees_target(&self) -> bool {
        self.ask(|agent, _| Some(agent.target()?.is_in_sight)).unwrap_or_default()
    }

    /// Whether it has seen through that disguise of a target or an agent, or has been told of it.
    #[func]
    fn has_recognized(&self, who: Option<Gd<Node2D>>, disguise: GString) -> bool {
        self.ask(|agent, it| {
            Some(agent.has_recognized(it.subject_of(&who?).ok()?, &disguise.to_string()))
        })
        .unwrap_or_default()
    }

    /// The places that it means to check, the most urgent first.
    #[func]
    fn get_leads(&self) -> PackedVector2Array {
        self.ask(|agent, it| {
            Some(agent.leads().map(|lead| it.map.layout.center_of(lead.floor, lead.cell)).collect())
        })
        .unwrap_or_default()
    }

    /// Its part in its squad's work, such as `chase` or `search`, or an empty string.
    #[func]
    fn get_role(&self) -> GString {
        self.word(|agent| Some(agent.role()?.name()))
    }

    /// Why it is getting nowhere, as in the signal `stuck`, or an empty string.
    #[func]
    fn get_stuck_cause(&self) -> GString {
        self.word(|agent| agent.stuck().map(stuck_word))
    }

    /// The pattern of its behaviour that it is playing, or an empty string.
    #[func]
    fn get_pattern(&self) -> GString {
        self.word(|agent| agent.pattern())
    }

    /// One of the numbers that its behaviour lists as signals, or 0 if it has none of that name.
    #[func]
    fn get_signal_value(&self, name: GString) -> f32 {
        self.ask(|agent, _| agent.signal(&name.to_string())).unwrap_or_default()
    }

    /// Whether its behaviour has it crouch behind a low wall.
    #[func]
    fn is_crouching(&self) -> bool {
        self.ask(|agent, _| Some(agent.is_crouching())).unwrap_or_default()
    }

    /// The task that it is waiting for, or `null`.
    #[func]
    fn get_task(&self) -> Option<Gd<WatchkeepTask>> {
        self.ask(|agent, simulation| simulation.task_of(agent.id()))
    }

    /// The spot that it has claimed, or `null`.
    #[func]
    fn get_spot(&self) -> Option<Gd<WatchkeepSpot>> {
        self.ask(|agent, it| it.node_of(Handle::Spot(agent.spot()?)))
    }

    /// The hiding place that it is opening, or `null`.
    #[func]
    fn get_opening_hiding_place(&self) -> Option<Gd<WatchkeepHidingPlace>> {
        self.ask(|agent, it| it.node_of(Handle::Spot(agent.opening_hiding_place()?)))
    }
}

impl WatchkeepAgent {
    fn ask<R>(&self, call: impl FnOnce(Agent<'_>, &Simulation) -> Option<R>) -> Option<R> {
        self.query(|simulation, record| call(simulation.agent(record)?, simulation))
    }

    fn word(&self, call: impl FnOnce(Agent<'_>) -> Option<&str>) -> GString {
        self.ask(|agent, _| call(agent).map(GString::from)).unwrap_or_default()
    }
}
