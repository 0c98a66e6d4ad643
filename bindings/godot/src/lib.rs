//! Watchkeep's add-on for Godot 4, as a GDExtension. Its API is the classes that it registers.
//!
//! | Module | Job |
//! |---|---|
//! | `nodes`, `task`, `grid`, `behavior` | The classes. Their doc comments are Godot's built-in help |
//! | `runtime` | Shares a simulation between a world and its members |
//! | `simulation` | The library's `World`, and the node that each thing in it stands for |
//! | `map` | Reads terrain from tile layers and bodies |
//! | `stepping` | Runs ticks, emits signals and moves bodies |
//! | `draw` | The editor's preview and the debug overlays |
//!
//! A signal handler may call any method or free any node. So no script runs while the simulation is
//! borrowed or a node is bound: signals wait in a queue, and bodies are moved afterwards. Deferred calls
//! go to methods by name, since a closure that still waits when Godot quits would outlive this library.

mod behavior;
mod convert;
mod draw;
mod files;
mod grid;
mod map;
mod nodes;
mod problem;
mod runtime;
mod scene;
mod simulation;
mod stepping;
mod task;

/// The entry point that `watchkeep.gdextension` names.
#[allow(unsafe_code, reason = "godot-rust's entry point is an unsafe trait")]
mod entry {
    use godot::prelude::*;

    struct Watchkeep;

    // SAFETY: the classes run no script while they are bound, and check the thread before they
    // share state.
    #[gdextension(entry_symbol = watchkeep_init)]
    unsafe impl ExtensionLibrary for Watchkeep {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::behavior::register_file_format();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::behavior::unregister_file_format();
            }
        }
    }
}
