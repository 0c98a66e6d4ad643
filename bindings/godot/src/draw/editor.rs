//! The preview in the editor. It builds the real simulation from the edited scene again and again, and
//! never steps it. So the drawing and the warnings are what the game will get.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::prelude::*;

use super::{Painter, Primitive, draw_level, palette};
use crate::runtime::Runtime;
use crate::simulation::Member;

const MIN_PERIOD: Duration = Duration::from_millis(100);
/// On a large map, the preview waits this many times as long as it took.
const IDLE_FACTOR: u32 = 10;

#[derive(Default)]
pub struct EditorPreview {
    next_update: Option<Instant>,
    /// The warnings that the editor has been told of.
    warnings: HashMap<InstanceId, PackedStringArray>,
}

/// The members of a world that is deleted have a new warning to show.
impl Drop for EditorPreview {
    fn drop(&mut self) {
        for mut node in
            self.warnings.keys().filter_map(|&id| Gd::<Node>::try_from_instance_id(id).ok())
        {
            node.call_deferred("update_configuration_warnings", &[]);
        }
    }
}

impl EditorPreview {
    /// Gives a new drawing if it is time for one.
    pub fn update(
        &mut self,
        runtime: &Rc<Runtime>,
        only_floor: Option<u32>,
    ) -> Option<Vec<Primitive>> {
        let start = Instant::now();
        if self.next_update.is_some_and(|it| start < it) {
            return None;
        }
        runtime.rebuild().ok()?;
        let drawing = runtime.if_built(|simulation| {
            let mut painter = Painter::new(&simulation.map.layout, only_floor);
            painter.draws_cones = true;
            draw_level(simulation, None, &mut painter);
            for node in
                simulation.member_nodes().filter(|it| it.dyn_bind().membership().has_problem())
            {
                painter.marker(node.get_global_position(), 0.4 * painter.tile, palette::RED);
                painter.label(node.get_global_position(), "!", palette::LIGHT);
            }
            painter.finish()
        });
        self.update_warnings(runtime);
        self.next_update = Some(Instant::now() + MIN_PERIOD.max(start.elapsed() * IDLE_FACTOR));
        Some(drawing.unwrap_or_default())
    }

    fn update_warnings(&mut self, runtime: &Runtime) {
        let Some(world) = runtime.world_node() else { return };
        let earlier = std::mem::take(&mut self.warnings);
        // A world that could not be built has no members, so those that it last had are kept.
        let members =
            runtime.if_built(|it| Vec::from_iter(it.member_nodes())).unwrap_or_else(|| {
                let nodes =
                    earlier.keys().filter_map(|&id| Gd::<Node2D>::try_from_instance_id(id).ok());
                nodes.filter_map(|node| node.try_dynify::<dyn Member>().ok()).collect()
            });
        let of_members = members.into_iter().map(|it| {
            let warnings = it.dyn_bind().warnings();
            (it.into_gd().upcast::<Node>(), warnings)
        });
        let of_world = world.bind().get_configuration_warnings();
        for (mut node, warnings) in of_members.chain([(world.upcast(), of_world)]) {
            if earlier.get(&node.instance_id()) != Some(&warnings) {
                node.update_configuration_warnings();
            }
            self.warnings.insert(node.instance_id(), warnings);
        }
    }
}
