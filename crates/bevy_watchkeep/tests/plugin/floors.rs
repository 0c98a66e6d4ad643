//! Floors and links.

use bevy_watchkeep::watchkeep::{FloorId, Link};

use super::*;
use crate::settings::COURIER;

fn carry(
    mut messages: MessageReader<AgentMessage>,
    mut bodies: Query<&mut Transform>,
    mut commands: Commands,
) {
    for message in messages.read() {
        if let (Event::LinkEntered { floor, .. }, Some(exit)) = (&message.event, message.position) {
            bodies.get_mut(message.entity).unwrap().translation = exit.extend(0.0);
            commands.entity(message.entity).insert(OnFloor(floor.number()));
        }
    }
}

const ATTIC: FloorId = FloorId::new(1);

/// Both floors have this position.
const CORNER: Vec2 = Vec2::new(25.0, 65.0);

impl Game {
    /// The room, with stairs to an attic.
    pub fn in_a_house() -> Self {
        let mut game = Self::in_a_room();
        game.app.add_systems(FixedUpdate, carry.after(walk));
        game.run_until(|game| game.heard().1 == 1);
        let mut simulation = game.app.world_mut().resource_mut::<Simulation>();
        let world = simulation.world_mut();
        let attic = world.add_floor(Grid::new(4, 4).unwrap()).unwrap();
        let stairs = Link::new(Cell::new(7, 0), Cell::new(0, 3));
        world.add_link(stairs.between_floors(FloorId::GROUND, attic)).unwrap();
        game
    }

    #[track_caller]
    fn run_to_corner(&mut self, entity: Entity, floor: FloorId) {
        self.run_until(|game| {
            game.mind(entity).floor() == floor && game.is_at(entity, CORNER.x, CORNER.y)
        });
    }

    fn floors_of_drops(&self, entity: Entity) -> Vec<u32> {
        let mut floors = Vec::from_iter(self.mind(entity).places("drop").map(|it| it.0.number()));
        floors.sort();
        floors
    }

    /// Changes a setting that only a restart can apply.
    fn restart(&mut self, entity: Entity) {
        let id = self.mind(entity).id();
        self.change(entity, |agent| *agent = agent.clone().sighted_by_host());
        self.run(1);
        assert_ne!(self.mind(entity).id(), id);
    }
}

fn corner_on(floor: u32) -> MapPoint {
    MapPoint::new(CORNER).on_floor(floor)
}

#[test]
fn a_dog_takes_the_stairs_to_a_noise_on_another_floor() {
    let mut game = Game::in_a_house();
    let dog = game.dog(5.0, 75.0);
    let cat = game.spawn((Target::default(), OnFloor(1)), 15.0, 75.0);
    let lost = game.spawn((Target::default(), OnFloor(2)), 15.0, 75.0);
    game.run(5);
    assert_eq!(game.state(dog), "dozing");
    assert!(matches!(game.get::<Refused>(lost).error, Error::NoFloor { .. }));

    game.entity(cat).despawn();
    game.app.world_mut().write_message(Noise::new(Vec2::new(35.0, 75.0)).on_floor(1));
    game.run_until(|game| game.mind(dog).floor() == ATTIC && game.is_at(dog, 35.0, 75.0));

    game.order(Order::AddLead {
        agent: dog,
        kind: String::new(),
        point: Vec2::new(5.0, 75.0).into(),
    });
    game.run_until(|game| game.mind(dog).floor() == ATTIC && game.is_at(dog, 5.0, 75.0));
}

#[test]
fn a_destination_a_stop_a_place_and_a_lead_may_name_a_floor() {
    type Direction = fn(&mut Game, Entity, MapPoint);
    let directions: [(&str, Direction); 4] = [
        (DOG, |game, it, point| _ = game.entity(it).insert(SendTo::new(point))),
        (GUARD, |game, it, point| game.change(it, |agent| agent.set_route([(point, 0.0)]))),
        (COURIER, |game, it, point| game.change(it, |agent| agent.set_place("drop", [point]))),
        (DOG, |game, agent, point| {
            game.order(Order::AddLead { agent, kind: String::new(), point })
        }),
    ];
    for (behavior, direct) in directions {
        let mut game = Game::in_a_house();
        let agent = game.agent(behavior).with_place("drop", Vec2::new(75.0, 5.0));
        let agent = game.spawn(agent, 5.0, 75.0);
        game.run(1);
        let id = game.mind(agent).id();
        direct(&mut game, agent, corner_on(1));
        game.run_to_corner(agent, ATTIC);
        assert!(game.mind(agent).id() == id && !game.has::<Refused>(agent));

        direct(&mut game, agent, corner_on(2));
        game.run(1);
        let refused = game.app.world().get::<Refused>(agent).map(|it| &it.error);
        let error = refused.or(game.heard().2.last().map(|it| &it.error));
        assert!(matches!(error, Some(Error::NoFloor { .. })), "{error:?}");
    }
}

#[test]
fn a_point_with_no_floor_stays_on_the_one_where_it_was_given_after_a_load_and_a_restart() {
    type Direction = fn(&mut Game, Entity);
    let directions: [(&str, Direction); 3] = [
        (DOG, |game, it| _ = game.entity(it).insert(SendTo::new(CORNER))),
        (GUARD, |game, it| game.change(it, |agent| agent.set_route([(CORNER, 0.0)]))),
        (COURIER, |game, it| game.change(it, |agent| agent.set_place("drop", [CORNER]))),
    ];
    for (behavior, direct) in directions {
        let mut game = Game::in_a_house();
        let agent = game.agent(behavior).with_place("drop", Vec2::new(75.0, 5.0));
        let agent = game.spawn(agent, 5.0, 75.0);
        game.run(1);
        game.entity(agent).insert(OnFloor(1));
        direct(&mut game, agent);
        game.run(1);
        game.entity(agent).insert(OnFloor(0));
        let snapshot = game.reloaded();
        game.restore(&snapshot);
        game.restart(agent);
        game.run_to_corner(agent, ATTIC);
        assert!(!game.has::<Refused>(agent));
    }
}

#[test]
fn a_living_agent_takes_places_on_several_floors_unless_one_is_refused() {
    let mut game = Game::in_a_house();
    let mut agent = game.agent(COURIER);
    agent.set_place("drop", [corner_on(1)]);
    let courier = game.spawn(agent, 5.0, 75.0);
    game.run(1);
    let first = game.mind(courier).id();
    for bad in [MapPoint::new(Vec2::new(35.0, 45.0)), MapPoint::new(Vec2::NAN)] {
        game.change(courier, |agent| agent.set_place("drop", [corner_on(1), bad]));
        game.run(2);
        assert!(game.has::<Refused>(courier) && game.mind(courier).id() == first);
        assert_eq!(game.floors_of_drops(courier), [1]);
    }
    game.change(courier, |agent| agent.set_place("drop", [corner_on(1), CORNER.into()]));
    game.run(2);
    assert!(game.mind(courier).id() == first && !game.has::<Refused>(courier));
    assert_eq!(game.floors_of_drops(courier), [0, 1]);
}

#[test]
fn a_tip_with_no_floor_is_on_the_one_that_the_whole_squad_is_on() {
    let checksum = |floors: [u32; 2], point| {
        let mut game = Game::in_a_house();
        let guard = game.agent(GUARD).with_squad(1);
        game.spawn((guard.clone(), OnFloor(floors[0])), 5.0, 75.0);
        game.spawn((guard, OnFloor(floors[1])), 35.0, 75.0);
        game.order(Order::TipOff { squad: 1, point, age_seconds: 0.0 });
        game.run(3);
        assert_eq!(game.heard().2, []);
        game.checksum()
    };
    for (floors, default) in [([1, 1], 1), ([1, 0], 0)] {
        let unnamed = checksum(floors, CORNER.into());
        assert_eq!(unnamed, checksum(floors, corner_on(default)));
        assert_ne!(unnamed, checksum(floors, corner_on(1 - default)));
    }
}

#[test]
fn a_rollback_or_a_load_across_the_stairs_restores_the_floor() {
    let mut game = Game::in_a_house();
    let dog = game.dog(5.0, 75.0);
    let below = [game.snapshot(), game.reloaded()];
    game.entity(dog).insert(SendTo::new(CORNER).on_floor(1));
    game.run_to_corner(dog, ATTIC);
    let above = [game.snapshot(), game.reloaded()];
    for (below, above) in below.iter().zip(&above) {
        game.restore(below);
        game.run(1);
        assert!(!game.has::<OnFloor>(dog) && game.mind(dog).floor() == FloorId::GROUND);
        game.restore(above);
        game.run(1);
        assert_eq!((*game.get::<OnFloor>(dog), game.mind(dog).floor()), (OnFloor(1), ATTIC));
    }
}
