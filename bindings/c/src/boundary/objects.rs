//! The table of objects that C names by id. An id is never given twice, so a stale one is an error.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use super::{Failure, Outcome, WkResult, run};

static OBJECTS: RwLock<BTreeMap<u64, Arc<dyn Any + Send + Sync>>> = RwLock::new(BTreeMap::new());

/// The id of one type of object.
pub trait Handle: Copy {
    type Object: Send + 'static;
    /// For messages.
    const NOUN: &str;

    fn from_key(key: u64) -> Self;
    fn key(self) -> u64;

    /// Calls `body` with the object, which other threads wait for meanwhile.
    fn with<T>(self, body: impl FnOnce(&mut Self::Object) -> Outcome<T>) -> Outcome<T> {
        let object = find(self)?;
        let mut locked = object.lock().map_err(|_| {
            let message = format!("this {} met a bug in an earlier call", Self::NOUN);
            Failure(WkResult::Internal, message)
        })?;
        body(&mut locked)
    }
}

fn find<H: Handle>(id: H) -> Outcome<Arc<Mutex<H::Object>>> {
    let object = OBJECTS.read().unwrap_or_else(PoisonError::into_inner).get(&id.key()).cloned();
    object.and_then(|object| object.downcast().ok()).ok_or_else(|| {
        let message = match id.key() {
            0 => format!("the id of the {} is null", H::NOUN),
            _ => format!("no {} has that id; it may have been destroyed", H::NOUN),
        };
        Failure(WkResult::StaleId, message)
    })
}

pub fn create<H: Handle>(object: H::Object) -> H {
    static NEXT_KEY: AtomicU64 = AtomicU64::new(1);
    let (key, object) = (NEXT_KEY.fetch_add(1, Ordering::Relaxed), Arc::new(Mutex::new(object)));
    OBJECTS.write().unwrap_or_else(PoisonError::into_inner).insert(key, object);
    H::from_key(key)
}

pub fn destroy(id: impl Handle) -> WkResult {
    run(|| {
        // This reference frees the object only after the table is unlocked.
        let _object = find(id)?;
        OBJECTS.write().unwrap_or_else(PoisonError::into_inner).remove(&id.key());
        Ok(())
    })
}

/// How many objects have been created and not yet destroyed, in all threads. Use it to find leaks.
#[unsafe(no_mangle)]
pub extern "C" fn wk_object_count() -> usize {
    OBJECTS.read().unwrap_or_else(PoisonError::into_inner).len()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::super::failure::wk_last_error;
    use super::*;
    use crate::ids::WkBufferId;

    #[test]
    fn a_panic_becomes_a_code_and_the_object_can_only_be_destroyed() {
        let id: WkBufferId = create(Vec::new());
        assert_eq!(run(|| id.with(|_| panic!("number {}", 7))), WkResult::Internal);
        // SAFETY: the text lasts until the next failure.
        assert_eq!(unsafe { CStr::from_ptr(wk_last_error()) }, c"Watchkeep has a bug: number 7");
        assert_eq!(run(|| id.with(|_| Ok(()))), WkResult::Internal);
        assert_eq!((destroy(id), destroy(id)), (WkResult::Ok, WkResult::StaleId));
    }
}
