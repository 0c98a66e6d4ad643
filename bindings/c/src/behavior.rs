//! Behaviours.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use watchkeep::Behavior;
use watchkeep_levels::decode_text;

use crate::basics::{WkBuffer, WkFiles};
use crate::boundary::{
    Failure, Handle, List, Outcome, Texts, WkResult, create, destroy, give, run, same_variants,
    slice, text,
};
use crate::ids::WkBehaviorId;

pub struct BehaviorObject {
    behavior: Behavior,
    texts: Texts,
}

impl WkBehaviorId {
    pub fn new(behavior: Behavior) -> Self {
        create(BehaviorObject { behavior, texts: Texts::default() })
    }

    pub fn copy(self) -> Outcome<Behavior> {
        self.with(|it| Ok(it.behavior.clone()))
    }
}

/// Creates a stock behaviour: "guard", "soldier", "civilian", "dog", "companion", "sentry" or "crow".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_behavior_stock(
    name: *const c_char,
    behavior: *mut WkBehaviorId,
) -> WkResult {
    give(behavior, || {
        let name = text(name, "name")?;
        Behavior::stock(name).map(WkBehaviorId::new).ok_or_else(|| {
            let known = Vec::from_iter(Behavior::stock_names()).join(", ");
            let message = format!("there is no stock behaviour called {name:?}, only {known}");
            Failure(WkResult::UnknownName, message)
        })
    })
}

/// Creates a behaviour from the bytes of its TOML file. `files` is asked for each name in an `extends`
/// that is not a stock behaviour's, and may be null. A failure's message has the line and column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_behavior_parse(
    bytes: *const u8,
    size: usize,
    files: *const WkFiles,
    behavior: *mut WkBehaviorId,
) -> WkResult {
    give(behavior, || {
        let source = decode_text(slice(bytes, size, "file")?).map_err(Failure::bad_file)?;
        let files = files.as_ref().copied().unwrap_or(WkFiles::NONE);
        let read = |name: &str| decode_text(&files.bytes_of(name)?).map_err(|it| it.to_string());
        Ok(WkBehaviorId::new(Behavior::from_toml_with(&source, read)?))
    })
}

/// Frees a behaviour. The agents that have it keep it.
#[unsafe(no_mangle)]
pub extern "C" fn wk_behavior_destroy(behavior: WkBehaviorId) -> WkResult {
    destroy(behavior)
}

/// What `wk_behavior_list` lists.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WkBehaviorList {
    /// The names of its states, in alphabetical order.
    States,
    /// The names of the places that an agent must or may be given.
    Places,
    /// The names of its signals.
    Signals,
    /// What is probably a mistake in its file, each with a line and a column.
    Warnings,
}
same_variants!(WkBehaviorList to WkBehaviorList { States, Places, Signals, Warnings });

/// Lists names or warnings. The texts last as long as the behaviour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_behavior_list(
    behavior: WkBehaviorId,
    what: MaybeUninit<WkBehaviorList>,
    items: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    let list = List(items, capacity, count);
    run(|| {
        behavior.with(|BehaviorObject { behavior, texts }| match WkBehaviorList::check(what)? {
            WkBehaviorList::States => list.fill(behavior.states().map(|it| texts.lend(it))),
            WkBehaviorList::Places => list.fill(behavior.places().map(|it| texts.lend(it))),
            WkBehaviorList::Signals => list.fill(behavior.signals().map(|it| texts.lend(it))),
            WkBehaviorList::Warnings => {
                list.fill(behavior.warnings().iter().map(|it| texts.lend(&it.to_string())))
            }
        })
    })
}

/// What `wk_behavior_text` gives.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WkBehaviorText {
    /// The text that it was read from. A stock behaviour's is a good start for your own.
    Source,
    /// The file's `name`, or "".
    Name,
    /// The name of the state that an agent begins in.
    StartState,
    /// Its state chart, for Graphviz.
    Graphviz,
    /// Its state chart, for Mermaid.
    Mermaid,
}
same_variants!(WkBehaviorText to WkBehaviorText { Source, Name, StartState, Graphviz, Mermaid });

/// Gives one of a behaviour's texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_behavior_text(
    behavior: WkBehaviorId,
    what: MaybeUninit<WkBehaviorText>,
    text: *mut WkBuffer,
) -> WkResult {
    give(text, || {
        let behavior = behavior.copy()?;
        Ok(match WkBehaviorText::check(what)? {
            WkBehaviorText::Source => WkBuffer::new(behavior.source()),
            WkBehaviorText::Name => WkBuffer::new(behavior.name().unwrap_or("")),
            WkBehaviorText::StartState => WkBuffer::new(behavior.start_state()),
            WkBehaviorText::Graphviz => WkBuffer::new(behavior.to_graphviz()),
            WkBehaviorText::Mermaid => WkBuffer::new(behavior.to_mermaid()),
        })
    })
}
