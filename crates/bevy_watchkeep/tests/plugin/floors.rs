//! Floors and links.

use bevy_watchkeep::watchkeep::{FloorId, Link};

use super::*;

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

#[test]
fn a_dog_takes_the_stairs_to_a_noise_on_another_floor() {
    let mut game = Game::in_a_room();
    game.app.add_systems(FixedUpdate, carry.after(walk));
    let dog = game.dog(5.0, 75.0);
    let mut simulation = game.app.world_mut().resource_mut::<Simulation>();
    let world = simulation.world_mut();
    let attic = world.add_floor(Grid::new(4, 4).unwrap()).unwrap();
    world
        .add_link(
            Link::new(Cell::new(7, 0), Cell::new(0, 3)).between_floors(FloorId::GROUND, attic),
        )
        .unwrap();

    let cat = game.spawn((Target::default(), OnFloor(1)), 15.0, 75.0);
    let lost = game.spawn((Target::default(), OnFloor(2)), 15.0, 75.0);
    game.run(5);
    assert_eq!(game.state(dog), "dozing");
    assert!(matches!(game.get::<Refused>(lost).error, Error::NoFloor { .. }));

    game.entity(cat).despawn();
    game.app.world_mut().write_message(Noise::new(Vec2::new(35.0, 75.0)).on_floor(1));
    game.run_until(|game| game.mind(dog).floor() == attic && game.is_at(dog, 35.0, 75.0));

    let lead = Order::AddLead { agent: dog, kind: String::new(), position: Vec2::new(5.0, 75.0) };
    game.app.world_mut().write_message(lead.on_floor(1));
    game.run_until(|game| game.mind(dog).floor() == attic && game.is_at(dog, 5.0, 75.0));
}
