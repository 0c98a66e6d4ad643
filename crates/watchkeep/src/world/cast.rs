//! All the agents, with their bodies packed apart from the rest so that a tick streams through
//! few bytes.

use std::hint::black_box;

use super::actor::{Actor, Body};
use crate::behavior::Errands;
use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::format::{Loaded, v1};
use crate::id::{Key, Slots};
use crate::math::Point;
use crate::reuse::clone_into_buffers;

#[derive(Debug, Default)]
pub(super) struct Cast {
    bodies: Slots<Body>,
    /// At the index of each body's key.
    actors: Vec<Option<Actor>>,
}

clone_into_buffers!(Cast { bodies, actors });

impl Cast {
    pub fn save<F>(&self, mut save: impl FnMut(&Body, &Actor) -> F) -> v1::Slots<F> {
        let actor = |key: Key| self.actors[key.index()].as_ref().expect("each body has its actor");
        self.bodies.save(|key, body| save(body, actor(key)))
    }

    pub fn load<F>(
        file: v1::Slots<F>,
        mut load: impl FnMut(F) -> Loaded<(Body, Actor)>,
    ) -> Loaded<Self> {
        let mut loaded = Vec::new();
        let bodies = Slots::load(file, |file| {
            let (body, actor) = load(file)?;
            loaded.push(actor);
            Ok(body)
        })?;
        let (mut loaded, mut actors) = (loaded.into_iter(), Vec::new());
        for key in (0..).map_while(|index| bodies.key_at(index)) {
            actors.push(bodies.get(key).ok().and_then(|_| loaded.next()));
        }
        Ok(Self { bodies, actors })
    }

    pub fn key_at(&self, index: usize) -> Option<Key> {
        self.bodies.key_at(index)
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

    pub fn bodies(&self) -> impl Iterator<Item = (Key, &Body)> {
        self.bodies.iter()
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = (Key, &mut Body)> {
        self.bodies.iter_mut()
    }

    /// Gives where it was.
    #[inline]
    pub fn place(&mut self, key: Key, position: Point) -> Result<Point, Error> {
        let body = self.bodies.get_mut(key)?;
        let was = std::mem::replace(&mut body.position, position);
        if body.is_attentive
            && let Some(Actor { duty: Some(duty), .. }) = &mut self.actors[key.index()]
            && let Some(route) = &mut duty.route
        {
            route.report(position.cell());
        }
        Ok(was)
    }
}

impl Digest for Cast {
    fn digest(&self, sum: &mut Checksum) {
        let Self { bodies, actors } = self;
        sum.add(bodies).add(actors);
    }
}
