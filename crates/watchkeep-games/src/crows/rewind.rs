//! Copies of a sky, and the checksum that compares them.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Object, Sky};

impl Sky {
    pub fn checksum(&self) -> u64 {
        let Self {
            settings,
            objects,
            world,
            plane_id: _,
            gun_random,
            reload_millis,
            crows: _,
            mortals: _,
            tiring: _,
            collisions: _,
            courses: _,
        } = self;
        let mut sum = Xxh3Default::new();
        let mut add = |number: u64| sum.update(&number.to_le_bytes());
        let gun = [
            gun_random.clone().next_u64(),
            (*reload_millis).into(),
            settings.hit_distance.to_bits().into(),
        ];
        gun.into_iter().chain([world.checksum()]).for_each(&mut add);
        for (slot, &Object { kind, x, y, vx, vy, clock, span }) in objects.iter() {
            let kind: i64 = kind.name().bytes().map(i64::from).sum();
            let fields = [
                slot.into(),
                kind,
                x.into(),
                y.into(),
                vx.into(),
                vy.into(),
                clock.into(),
                span.into(),
            ];
            fields.into_iter().for_each(|field| add(field.cast_unsigned()));
        }
        sum.digest()
    }
}

impl Clone for Sky {
    fn clone(&self) -> Self {
        let (objects, world) = (self.objects.clone(), self.world.clone());
        Self {
            objects,
            world,
            gun_random: self.gun_random.clone(),
            mortals: self.mortals.clone(),
            tiring: self.tiring.clone(),
            collisions: self.collisions.clone(),
            courses: Vec::new(),
            ..*self
        }
    }

    /// Goes back to a saved moment in the buffers that this sky already has.
    fn clone_from(&mut self, saved: &Self) {
        let Self {
            settings,
            objects,
            world,
            plane_id,
            gun_random,
            reload_millis,
            crows,
            mortals,
            tiring,
            collisions,
            courses: _,
        } = saved;
        if (settings.width, settings.hit_distance)
            != (self.settings.width, self.settings.hit_distance)
        {
            self.collisions = collisions.clone();
        }
        self.objects.copy_from(objects);
        self.world.clone_from(world);
        self.mortals.clone_from(mortals);
        self.tiring.clone_from(tiring);
        (self.settings, self.plane_id, self.gun_random) =
            (*settings, *plane_id, gun_random.clone());
        (self.reload_millis, self.crows) = (*reload_millis, *crows);
    }
}
