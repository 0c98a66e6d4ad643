//! Sneak past two guards with the arrow keys. Space makes a noise, and G hides the gizmos.
//! Edit `assets/yard.txt` while it runs.

use bevy::prelude::*;
// In your own game, depend on `bevy`, and leave this line out.
use bevy_internal as bevy;
use bevy_watchkeep::watchkeep::{Behavior, Event, Overlay};
use bevy_watchkeep::{
    Agent, AgentMessage, BehaviorAsset, DebugShapes, Intent, Map, MapBuilt, Noise, Simulation,
    Target, WatchkeepGizmosPlugin, WatchkeepPlugin, WatchkeepSystems,
};

const CELL: f32 = 48.0;
const SPEED: f32 = 4.5 * CELL;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WatchkeepPlugin::default(), WatchkeepGizmosPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.16, 0.18, 0.28)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (populate, press_keys, log_states))
        .add_systems(FixedUpdate, (sneak, walk).after(WatchkeepSystems::Publish))
        .run();
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>, mut shapes: ResMut<DebugShapes>) {
    let top_left = Vec2::new(-12.5, 4.5) * CELL;
    let map = Map::level(assets.load("yard.txt")).with_cell_size(CELL).with_top_left(top_left);
    commands.insert_resource(map);
    commands.spawn(Camera2d);
    shapes.overlays = thoughts();
}

fn thoughts() -> Vec<Overlay> {
    vec![Overlay::Squads, Overlay::Sight, Overlay::Paths, Overlay::Memory]
}

/// Spawns what the level holds, whenever it has been loaded.
fn populate(
    mut commands: Commands,
    mut built: MessageReader<MapBuilt>,
    simulation: Res<Simulation>,
    assets: Res<AssetServer>,
    old: Query<Entity, With<Sprite>>,
) {
    let Some(level) = built.read().last().and(simulation.level()) else { return };
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let square = |cell, size: f32, color| {
        let at = simulation.cell_center(cell).extend(-size);
        (Sprite::from_color(color, Vec2::splat(size * CELL)), Transform::from_translation(at))
    };
    for wall in level.grid().cells().filter(|&cell| level.grid().is_wall(cell)) {
        commands.spawn(square(wall, 1.0, Color::srgb(0.05, 0.06, 0.11)));
    }
    let guard = assets.add(BehaviorAsset::from(Behavior::guard()));
    for post in level.sentries() {
        commands.spawn((Agent::new(guard.clone()), square(post, 0.6, Color::WHITE)));
    }
    if let Some(start) = level.start() {
        commands.spawn((Target::default(), square(start, 0.5, Color::srgb(0.2, 0.8, 0.65))));
    }
}

fn walk(
    time: Res<Time>,
    simulation: Res<Simulation>,
    mut guards: Query<(Entity, &Intent, &mut Transform, &mut Sprite)>,
) {
    for (entity, intent, mut transform, mut sprite) in &mut guards {
        transform.translation += (intent.velocity * time.delta_secs()).extend(0.0);
        transform.rotation = Quat::from_rotation_z(intent.facing.to_angle());
        let calm = 1.0 - simulation.agent(entity).and_then(|mind| mind.suspicion()).unwrap_or(0.0);
        sprite.color = Color::srgb(1.0, calm, calm);
    }
}

fn sneak(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    simulation: Res<Simulation>,
    mut thief: Single<&mut Transform, With<Target>>,
) {
    let Some(grid) = simulation.world().grid() else { return };
    for (key, way) in [
        (KeyCode::ArrowLeft, Vec2::NEG_X),
        (KeyCode::ArrowRight, Vec2::X),
        (KeyCode::ArrowUp, Vec2::Y),
        (KeyCode::ArrowDown, Vec2::NEG_Y),
    ] {
        let ahead = thief.translation.truncate() + way * 0.35 * CELL;
        if keys.pressed(key) && !grid.is_wall(simulation.cell_at(ahead)) {
            thief.translation += (way * SPEED * time.delta_secs()).extend(0.0);
        }
    }
}

fn press_keys(
    keys: Res<ButtonInput<KeyCode>>,
    thief: Single<&Transform, With<Target>>,
    mut noises: MessageWriter<Noise>,
    mut shapes: ResMut<DebugShapes>,
) {
    if keys.just_pressed(KeyCode::Space) {
        noises.write(Noise::new(thief.translation.truncate()).with_loudness(2.0));
    }
    if keys.just_pressed(KeyCode::KeyG) {
        shapes.overlays = if shapes.overlays.is_empty() { thoughts() } else { Vec::new() };
    }
}

fn log_states(mut messages: MessageReader<AgentMessage>) {
    for AgentMessage { entity, event, .. } in messages.read() {
        if let Event::StateChanged { from, to, .. } = event {
            info!("guard {entity} goes from {from} to {to}");
        }
    }
}
