//! All the agents, with their bodies packed apart from the rest so that a tick streams through
//! few bytes.

use std::hint::black_box;

use super::actor::{Actor, Body};
use crate::behavior::Errands;
use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::id::{Key, Slots};
use crate::math::Point;

#[derive(Clone, Debug, Default)]
pub(super) struct Cast {
    bodies: Slots<Body>,
    /// At the index of each body's key.
    actors: Vec<Option<Actor>>,
}

impl Cast {
    pub fn copy_from(&mut self, Self { bodies, actors }: &Self) {
        self.bodies.copy_from(bodies);
        self.actors.clone_from(actors);
    }

    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        self.bodies.reserve(more)?;
        self.actors.reserve_exact(more);
        Ok(())
    }

    pub fn add(
        &mut self,
        make: impl FnOnce(Key) -> Result<(Body, Actor), Error>,
    ) -> Result<Key, Error> {
        let (body, actor) = make(self.bodies.next_key()?)?;
        let key = self.bodies.insert(body)?;
        self.actors.resize_with(self.actors.len().max(key.index() + 1), || None);
        self.actors[key.index()] = Some(actor);
        Ok(key)
    }

    pub fn remove(&mut self, key: Key) -> Result<(), Error> {
        self.bodies.remove(key)?;
        self.actors[key.index()] = None;
        Ok(())
    }

    #[inline]
    pub fn get(&self, key: Key) -> Result<(&Body, &Actor), Error> {
        Ok((self.bodies.get(key)?, self.actors[key.index()].as_ref().ok_or(Error::StaleId)?))
    }

    pub fn get_mut(&mut self, key: Key) -> Result<(&mut Body, &mut Actor), Error> {
        Ok((self.bodies.get_mut(key)?, self.actors[key.index()].as_mut().ok_or(Error::StaleId)?))
    }

    /// Reads a little of each of these agents. Their cache misses then overlap, and do not come
    /// one by one in the midst of their thinking.
    pub fn fetch(&self, keys: &[Key]) {
        for key in keys {
            if let (Ok(body), Some(actor)) = (self.bodies.get(*key), &self.actors[key.index()]) {
                black_box((
                    body.position,
                    actor.tag,
                    actor.velocity,
                    actor.mind.heading(),
                    actor.mind.wanted_y(),
                ));
                if body.is_attentive {
                    black_box((
                        actor.mind.errands().map(Errands::sample),
                        actor.cells_left().last().copied(),
                        actor.keys(),
                        actor.next_cell(),
                    ));
                }
            }
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.bodies.iter().map(|(key, _)| key)
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = (Key, &mut Body)> {
        self.bodies.iter_mut()
    }

    #[inline]
    pub fn place(&mut self, key: Key, position: Point) -> Result<(), Error> {
        let body = self.bodies.get_mut(key)?;
        body.position = position;
        if body.is_attentive
            && let Some(Actor { duty: Some(duty), .. }) = &mut self.actors[key.index()]
            && let Some(route) = &mut duty.route
        {
            route.report(position.cell());
        }
        Ok(())
    }
}

impl Digest for Cast {
    fn digest(&self, sum: &mut Checksum) {
        let Self { bodies, actors } = self;
        sum.add(bodies).add(actors);
    }
}
