//! The crows game's part of a save.

use watchkeep::{AgentId, Behavior, Random, World};

use super::collisions::Collisions;
use super::object::PIXEL;
use super::objects::Objects;
use super::sky::{PLANE_SLOT, tiring_in};
use super::{
    Kind, MAX_OBJECTS_OF_A_KIND, MAX_WAVE, MAX_WIDTH, Object, Phase, Settings, Sky, Tally,
    VIEW_HEIGHT, Waves,
};
use crate::history::{Unreadable, require, v1};

/// Far past any game's, and far from overflowing.
const MOST_SHOTS: u32 = 1 << 30;
const MOST_POINTS: u64 = 1 << 60;

impl Waves {
    pub(crate) fn save(&self) -> v1::Crows {
        let &Self { first, ref behavior, ref sky, level, phase, millis_left, score, tally } = self;
        let Tally { shots, hits, accuracy_bonus, time_bonus } = tally;
        let phase = match phase {
            Phase::Flying => v1::Phase::Flying,
            Phase::Cleared => v1::Phase::Cleared,
            Phase::GameOver => v1::Phase::GameOver,
            Phase::Endless => v1::Phase::Endless,
        };
        let behavior = behavior.as_ref().map_or("", Behavior::source).into();
        let (first, sky) = (first.save(), sky.save());
        v1::Crows {
            first,
            behavior,
            sky,
            level,
            phase,
            millis_left,
            score,
            shots,
            hits,
            accuracy_bonus,
            time_bonus,
        }
    }

    /// `resolved` is its behaviour, if the text in the file is not the whole of it.
    pub(crate) fn load(
        file: v1::Crows,
        resolved: Option<Behavior>,
        world: World,
    ) -> Result<Self, Unreadable> {
        let v1::Crows {
            first,
            behavior,
            sky,
            level,
            phase,
            millis_left,
            score,
            shots,
            hits,
            accuracy_bonus,
            time_bonus,
        } = file;
        let phase = match phase {
            v1::Phase::Flying => Phase::Flying,
            v1::Phase::Cleared => Phase::Cleared,
            v1::Phase::GameOver => Phase::GameOver,
            v1::Phase::Endless => Phase::Endless,
        };
        let is_sound = (1..=MAX_WAVE).contains(&level)
            && shots <= MOST_SHOTS
            && hits <= MAX_OBJECTS_OF_A_KIND
            && score <= MOST_POINTS;
        require(is_sound && accuracy_bonus.max(time_bonus) <= MOST_POINTS, "the score")?;
        let first = Settings::load(first)?;
        // A wave of one crow shows that the later ones can be made.
        let is_usable = |behavior: &Behavior| {
            Sky::new(Settings { crows: 1, bullets: 0, spare_slots: 0, ..first }, behavior).is_ok()
        };
        let read = |text: String| {
            resolved
                .or_else(|| Behavior::from_toml(&text).ok())
                .filter(is_usable)
                .ok_or(Unreadable::Damaged("the behaviour"))
        };
        let behavior = Some(behavior).filter(|text| !text.is_empty()).map(read).transpose()?;
        let (sky, tally) =
            (Sky::load(sky, world)?, Tally { shots, hits, accuracy_bonus, time_bonus });
        Ok(Self { first, behavior, sky, level, phase, millis_left, score, tally })
    }
}

impl Sky {
    fn save(&self) -> v1::Sky {
        // The rest follows from the objects and the world.
        let Self {
            settings,
            objects,
            world: _,
            plane_id: _,
            gun_random,
            reload_millis,
            crows: _,
            mortals: _,
            tiring: _,
            collisions: _,
            courses: _,
        } = self;
        let objects =
            (0..objects.slots() as u32).map(|slot| objects.get(slot).map(Object::save)).collect();
        v1::Sky {
            settings: settings.save(),
            objects,
            gun_random: gun_random.to_bits(),
            reload_millis: *reload_millis,
        }
    }

    fn load(file: v1::Sky, world: World) -> Result<Self, Unreadable> {
        let v1::Sky { settings, objects, gun_random, reload_millis } = file;
        let settings = Settings::load(settings)?;
        let objects = Objects::from_slots(
            objects.into_iter().map(|object| object.map(Object::load)).collect(),
        );
        let is_sound = |(slot, object): (u32, &Object)| {
            let is_mortal = !matches!(object.kind, Kind::Plane | Kind::Crow(_));
            let has_its_mind =
                |mind| world.agent(mind).is_ok_and(|mind| mind.tag() == u64::from(slot));
            (0..settings.width as i32 * PIXEL).contains(&object.x)
                && (0..VIEW_HEIGHT as i32 * PIXEL).contains(&object.y)
                && object.span
                    > if is_mortal { object.clock.min(u16::MAX.into()) as u16 } else { 0 }
                && (object.kind == Kind::Plane) == (slot == PLANE_SLOT)
                && !matches!(object.kind, Kind::Crow(mind) if !has_its_mind(mind))
        };
        let crows =
            objects.iter().filter(|(_, object)| matches!(object.kind, Kind::Crow(_))).count();
        let has_plane = objects.iter().next().is_some_and(|(slot, _)| slot == PLANE_SLOT);
        require(
            has_plane && objects.iter().all(is_sound) && crows == world.agents().count(),
            "an object",
        )?;
        let is_in_pixels = world.grid().is_none() && world.cell_center(Default::default()).x == 0.5;
        let plane_id = world
            .targets()
            .next()
            .filter(|_| is_in_pixels)
            .ok_or(Unreadable::Damaged("the plane"))?
            .0;

        let mortals = objects
            .iter()
            .filter(|(_, object)| !matches!(object.kind, Kind::Plane | Kind::Crow(_)));
        Ok(Self {
            mortals: mortals.map(|(slot, _)| slot).collect(),
            tiring: tiring_in(&world),
            collisions: Collisions::new(settings.hit_distance, settings.width)?,
            gun_random: Random::from_bits(gun_random),
            crows: crows as u32,
            courses: Vec::new(),
            settings,
            objects,
            world,
            plane_id,
            reload_millis,
        })
    }
}

impl Settings {
    fn save(self) -> v1::Settings {
        let Self { crows, bullets, spare_slots, width, hit_distance, seed } = self;
        v1::Settings { crows, bullets, spare_slots, width, hit_distance, seed }
    }

    fn load(file: v1::Settings) -> Result<Self, Unreadable> {
        let v1::Settings { crows, bullets, spare_slots, width, hit_distance, seed } = file;
        let is_sound = crows.max(bullets).max(spare_slots) <= MAX_OBJECTS_OF_A_KIND
            && (1..=MAX_WIDTH).contains(&width)
            && (1.0..=VIEW_HEIGHT as f32).contains(&hit_distance);
        require(is_sound, "a setting").map(|()| Self {
            crows,
            bullets,
            spare_slots,
            width,
            hit_distance,
            seed,
        })
    }
}

impl Object {
    fn save(&self) -> v1::Object {
        let &Self { kind, x, y, vx, vy, clock, span } = self;
        let kind = match kind {
            Kind::Plane => v1::Kind::Plane,
            Kind::Crow(mind) => v1::Kind::Crow(mind.to_bits()),
            Kind::Explosion => v1::Kind::Explosion,
            Kind::Carcass => v1::Kind::Carcass,
            Kind::Bullet => v1::Kind::Bullet,
        };
        v1::Object { kind, x, y, vx, vy, clock, span }
    }

    fn load(v1::Object { kind, x, y, vx, vy, clock, span }: v1::Object) -> Self {
        let kind = match kind {
            v1::Kind::Plane => Kind::Plane,
            v1::Kind::Crow(mind) => Kind::Crow(AgentId::from_bits(mind)),
            v1::Kind::Explosion => Kind::Explosion,
            v1::Kind::Carcass => Kind::Carcass,
            v1::Kind::Bullet => Kind::Bullet,
        };
        Self { kind, x, y, vx, vy, clock, span }
    }
}
