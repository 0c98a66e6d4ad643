//! The simulation. Every front end plays through [`Sky::tick`].

use watchkeep::{
    Agent, AgentDef, AgentId, Behavior, Error, Event, Random, TargetId, Vec2, World, WorldDef, Wrap,
};

use super::collisions::Collisions;
use super::object::{CEILING, GROUND, PIXEL};
use super::objects::Objects;
use super::{Control, Kind, Object, STAMINA, TICK_MILLIS, stamina};

/// The most crows, and the most scattered bullets.
pub const MAX_OBJECTS_OF_A_KIND: u32 = 2_000_000;
pub const MAX_WIDTH: u32 = 1_000_000;

pub(super) const PLANE_SLOT: u32 = 0;
const PLANE_START: (i32, i32) = (320, 271);
const PLANE_FRAME_MILLIS: i32 = 250;
pub(crate) const NOSE: i32 = 60;
const RELOAD_MILLIS: u32 = 200;
pub(crate) const BULLET_SPEED: i32 = -5;

/// The library numbers its agents' streams from 0, so the game counts down from the other end.
const GUN_STREAM: u64 = u64::MAX;
const SCATTER_STREAM: u64 = u64::MAX - 1;
const FIRST_CROW_STREAM: u64 = u64::MAX - 2;

const OWN_IDS: &str = "the ids are the game's own, and its positions lie in the world";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub crows: u32,
    /// Scattered at the start.
    pub bullets: u32,
    /// Slots beyond those of the plane, the crows and these bullets.
    pub spare_slots: u32,
    pub width: u32,
    /// A bullet hits a crow that is nearer than this.
    pub hit_distance: f32,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { crows: 8, bullets: 0, spare_slots: 32, width: 1280, hit_distance: 15.0, seed: 0 }
    }
}

/// What a tick gives a front end to count and sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Happenings {
    pub fired: bool,
    pub hits: u32,
}

#[derive(Debug)]
pub struct Sky {
    pub(super) settings: Settings,
    pub(super) objects: Objects,
    pub(super) world: World,
    pub(super) plane_id: TargetId,
    pub(super) gun_random: Random,
    pub(super) reload_millis: u32,
    pub(super) crows: u32,
    /// The slots of all that has a lifetime: bullets, explosions and carcasses.
    pub(super) mortals: Vec<u32>,
    /// The slots of the crows that have stamina.
    pub(super) tiring: Vec<u32>,
    pub(super) collisions: Collisions,
    /// The slots and new velocities of the crows that have just thought.
    pub(super) courses: Vec<(u32, Vec2)>,
}

impl Sky {
    pub fn new(settings: Settings, behavior: &Behavior) -> Result<Self, Error> {
        Self::mixed(settings, |_| behavior)
    }

    /// With a behaviour for each crow, by its number from 0.
    pub fn mixed<'b>(
        settings: Settings,
        behavior_of: impl Fn(u32) -> &'b Behavior,
    ) -> Result<Self, Error> {
        let Settings { crows, bullets, spare_slots, width, hit_distance, seed } = settings;
        let wrap = Wrap::x(width as f32);
        let def = WorldDef::without_grid(wrap).with_tick_seconds(TICK_MILLIS as f32 / 1000.0);
        let mut world = World::new(def.with_seed(seed))?;
        world.reserve_agents(crows as usize)?;

        let short_lived = bullets as usize + spare_slots as usize;
        let mut objects = Objects::new(1 + crows as usize + short_lived);
        let (x, y) = PLANE_START;
        let plane = Object::new(Kind::Plane, (x % width as i32, y), -1, PLANE_FRAME_MILLIS);
        objects.create(|| plane);
        for number in 0..crows {
            let mut random = Random::new(seed, FIRST_CROW_STREAM - u64::from(number));
            let (x, y) = (random.range(0..=width as i32 - 1), random.range(100..=400));
            let (at, slot) = (Vec2::new(x as f32, y as f32), PLANE_SLOT + 1 + number);
            let mind = hatch(&mut world, behavior_of(number), at, slot)?;
            let mut crow = Object::new(Kind::Crow(mind), (x, y), -1, random.range(220..=280));
            crow.start_at_frame(|last| random.range(0..=last));
            objects.create(|| crow);
        }
        let (mortals, collisions) =
            (Vec::with_capacity(short_lived), Collisions::new(hit_distance, settings.width)?);
        let plane_id = world.add_target(plane.position())?;
        let gun_random = Random::new(seed, GUN_STREAM);
        let mut sky = Self {
            settings,
            tiring: tiring_in(&world),
            objects,
            world,
            plane_id,
            gun_random,
            reload_millis: 0,
            crows,
            mortals,
            collisions,
            courses: Vec::new(),
        };
        sky.scatter_bullets(bullets, seed);
        Ok(sky)
    }

    /// Refuses a behaviour that needs places, of which the sky has none.
    pub fn admits(behavior: &Behavior) -> Result<(), Error> {
        Self::new(Settings { crows: 1, ..Settings::default() }, behavior).map(drop)
    }

    /// Gives each crow another behaviour where it flies. It keeps its id, and its stamina if it has
    /// any. A refusal changes nothing.
    pub fn change_minds(&mut self, behavior: &Behavior) -> Result<(), Error> {
        Self::admits(behavior)?;
        let minds = self.world.agents().map(|mind| (mind.id(), mind.signal(STAMINA).is_some()));
        for (mind, had_stamina) in Vec::from_iter(minds) {
            self.world.set_agent_behavior(mind, behavior)?;
            if !had_stamina {
                fill_stamina(&mut self.world, mind)?;
            }
        }
        self.tiring = tiring_in(&self.world);
        Ok(())
    }

    /// Puts bullets anywhere in the sky, for as long as there are slots.
    pub fn scatter_bullets(&mut self, count: u32, seed: u64) {
        let (random, width) = (&mut Random::new(seed, SCATTER_STREAM), self.settings.width as i32);
        for _ in 0..count {
            let slot = self.objects.create(|| {
                let at = (random.range(0..=width - 1), random.range(CEILING..=GROUND));
                new_bullet(at, random)
            });
            self.mortals.extend(slot);
        }
    }

    pub fn tick(&mut self, controls: impl IntoIterator<Item = Control>) -> Happenings {
        self.reload_millis = self.reload_millis.saturating_sub(TICK_MILLIS);
        let mut fired = false;
        for control in controls {
            fired |= self.obey(control);
        }
        self.move_all();
        self.think();
        self.tire();
        let hits = self.collide();
        self.cull();
        Happenings { fired, hits }
    }

    /// Gives whether a bullet left the gun.
    fn obey(&mut self, control: Control) -> bool {
        let nudge = |speed: i16, by: i16, min: i16, max: i16| {
            (speed / PIXEL as i16 + by).clamp(min, max) * PIXEL as i16
        };
        let mut plane = *self.plane();
        match control {
            Control::Left => plane.vx = nudge(plane.vx, -1, -3, -1),
            Control::Right => plane.vx = nudge(plane.vx, 1, -3, -1),
            Control::Up => plane.vy = nudge(plane.vy, -1, -4, 4),
            Control::Down => plane.vy = nudge(plane.vy, 1, -4, 4),
            Control::Fire if self.reload_millis == 0 => {
                let nose = || Object {
                    x: plane.x - NOSE * PIXEL,
                    y: plane.y,
                    ..new_bullet((0, 0), &mut self.gun_random)
                };
                let Some(slot) = self.objects.create(nose) else { return false };
                self.mortals.push(slot);
                self.reload_millis = RELOAD_MILLIS;
                return true;
            }
            Control::Fire => {}
        }
        self.objects.replace(PLANE_SLOT, Some(plane));
        false
    }

    fn move_all(&mut self) {
        let width = self.settings.width as i32 * PIXEL;
        for object in self.objects.iter_mut() {
            // Working on a copy keeps it in registers; reading back fresh stores would stall.
            let mut moved = *object;
            moved.advance(width);
            *object = moved;
            if let Kind::Crow(mind) = moved.kind {
                self.world.set_agent_position(mind, moved.position()).expect(OWN_IDS);
            }
        }
        self.world.set_target_position(self.plane_id, self.plane().position()).expect(OWN_IDS);
    }

    fn think(&mut self) {
        self.world.step();
        // In two loops, so that the cache misses on minds and on bodies do not wait for each other.
        self.courses.clear();
        let course = |mind: Agent<'_>| (mind.tag() as u32, mind.intent().velocity);
        self.courses.extend(self.world.awake_agents().map(course));
        for &(slot, velocity) in &self.courses {
            if let Some(crow) = self.objects.get_mut(slot) {
                crow.fly_at(velocity);
            }
        }
    }

    fn tire(&mut self) {
        let Self { tiring, objects, world, .. } = self;
        tiring.retain(|&slot| {
            let Some(crow @ &mut Object { kind: Kind::Crow(id), .. }) = objects.get_mut(slot)
            else {
                return false;
            };
            let mind = world.agent(id).expect(OWN_IDS);
            crow.fly_at(mind.intent().velocity);
            let left = stamina::exert(crow, mind.signal(STAMINA).unwrap_or(0.0));
            world.set_agent_signal(id, STAMINA, left).is_ok()
        });
    }

    fn collide(&mut self) -> u32 {
        self.mortals.sort_unstable();
        let hits = self.collisions.find(&self.objects, &self.mortals);
        for hit in hits {
            self.objects.replace(hit.bullet, None);
            self.mortals.push(hit.crow);
            if let Some(crow) = self.objects.get_mut(hit.crow)
                && let Kind::Crow(mind) = crow.kind
            {
                *crow = crow.exploded();
                self.world.remove_agent(mind).expect(OWN_IDS);
            }
        }
        self.crows -= hits.len() as u32;
        hits.len() as u32
    }

    fn cull(&mut self) {
        self.mortals.retain(|&slot| {
            let survivor = self.objects.get(slot).and_then(|object| object.survivor());
            self.objects.replace(slot, survivor);
            survivor.is_some()
        });
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn ticks(&self) -> u64 {
        self.world.tick()
    }

    /// How many are still flying.
    pub fn crows(&self) -> u32 {
        self.crows
    }

    pub fn plane(&self) -> &Object {
        self.objects.get(PLANE_SLOT).expect("nothing ends the plane")
    }

    pub(crate) fn object(&self, slot: u32) -> Option<&Object> {
        self.objects.get(slot)
    }

    /// With their slots, in order.
    pub fn objects(&self) -> impl Iterator<Item = (u32, &Object)> {
        self.objects.iter()
    }

    /// A crow's mind.
    pub fn mind(&self, object: &Object) -> Option<Agent<'_>> {
        let Kind::Crow(mind) = object.kind else { return None };
        self.world.agent(mind).ok()
    }

    /// The crows that cried out in the last tick.
    pub fn cawing(&self) -> impl Iterator<Item = &Object> {
        self.world.events().iter().filter_map(|event| match event {
            Event::Emitted { agent, name, .. } if &**name == "caw" => {
                self.objects.get(self.world.agent(*agent).ok()?.tag() as u32)
            }
            _ => None,
        })
    }

    /// Pixels to the right of the plane, the short way round.
    #[inline]
    pub fn right_of_plane(&self, object: &Object) -> f32 {
        Wrap::x(self.settings.width as f32).offset(self.plane().position(), object.position()).x
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}

fn hatch(world: &mut World, behavior: &Behavior, at: Vec2, slot: u32) -> Result<AgentId, Error> {
    let mind = world.add_agent(AgentDef::new(behavior, at).with_tag(slot.into()))?;
    fill_stamina(world, mind).map(|()| mind)
}

/// Does nothing to a crow whose behaviour has no stamina.
fn fill_stamina(world: &mut World, mind: AgentId) -> Result<(), Error> {
    if world.agent(mind)?.behavior().signals().any(|signal| signal == STAMINA) {
        world.set_agent_signal(mind, STAMINA, stamina::FULL)?;
    }
    Ok(())
}

pub(super) fn tiring_in(world: &World) -> Vec<u32> {
    let tires = |mind: &Agent<'_>| mind.signal(STAMINA).is_some();
    world.agents().filter(tires).map(|mind| mind.tag() as u32).collect()
}

fn new_bullet(at: (i32, i32), random: &mut Random) -> Object {
    Object::new(Kind::Bullet, at, BULLET_SPEED, random.range(500..=700))
}
