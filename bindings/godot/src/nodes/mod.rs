//! The nodes, one to a file.

mod agent;
mod door;
mod floor;
mod hiding_place;
mod lamp;
mod link;
mod obstacle;
mod spot;
mod target;
mod waypoint;
mod world;
mod zone;

pub use agent::{AgentRecord, Crossing, Driver, Motion, WatchkeepAgent};
pub use door::{DoorRecord, WatchkeepDoor, door_state_number};
pub use floor::WatchkeepFloor;
pub use hiding_place::WatchkeepHidingPlace;
pub use lamp::LampRecord;
pub use link::{LinkRecord, WatchkeepLink};
pub use obstacle::{ObstacleRecord, WatchkeepObstacle};
pub use spot::{SpotRecord, WatchkeepSpot};
pub use target::{TargetRecord, WatchkeepTarget};
pub use waypoint::WatchkeepWaypoint;
pub use world::WatchkeepWorld;
pub use zone::ZoneRecord;
