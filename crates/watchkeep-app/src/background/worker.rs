//! A search in a web worker, which runs a second copy of this program.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use watchkeep_games::history::{Match, Recorded};
use watchkeep_games::sentry::{parse_moves, spell};
use watchkeep_games::solver::{Answer, Verdict};
use watchkeep_levels::LevelFile;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::job::{Job, Reply};

const NOT_LOADED: &str = "The solver cannot run, because worker.js did not load.";
const STOPPED: &str = "The solver stopped without an answer, perhaps for lack of memory.";

/// A [`Reply`] as the worker sends it, in JSON.
#[derive(Serialize, Deserialize)]
struct Message {
    /// Each answer's status, moves, least turns and states.
    answers: Vec<(String, String, u32, usize)>,
    tick: Option<u64>,
}

/// Dropping it stops the search.
pub struct Background {
    worker: Option<Worker>,
    result: Rc<RefCell<Option<Result<Reply, &'static str>>>>,
    _listener: Closure<dyn Fn(Event)>,
}

impl Background {
    pub fn start(job: Job) -> Self {
        let result = Rc::new(RefCell::new(None));
        let first_result = result.clone();
        // It hears both messages and errors. The first to come counts.
        let listener = Closure::<dyn Fn(_)>::new(move |event: Event| {
            first_result.borrow_mut().get_or_insert_with(|| {
                let message = event.dyn_ref::<MessageEvent>().ok_or(NOT_LOADED)?;
                read_reply(&message.data().as_string().unwrap_or_default()).ok_or(STOPPED)
            });
        });
        let (kind, bytes, states) = match job {
            Job::Hint(game) => ("hint", Match::Sentry(*game).save().ok(), 0),
            Job::Judge(level, states) => ("judge", Some(level.to_text().into_bytes()), states),
            Job::LastChance(history) => {
                ("last chance", history.record().ok().and_then(|it| it.save().ok()), 0)
            }
        };
        let bytes = Uint8Array::from(&bytes.unwrap_or_default()[..]);
        let order = Array::of4(&wasm_bindgen::module(), &kind.into(), &bytes, &states.into());

        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("worker.js", &options).ok();
        let worker = worker.filter(|worker| worker.post_message(&order).is_ok());
        if let Some(worker) = &worker {
            worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
            worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        } else {
            result.replace(Some(Err(NOT_LOADED)));
        }
        Self { worker, result, _listener: listener }
    }

    /// The reply once it has come, or a sentence that says why none will. It is given only once.
    pub fn result(&self) -> Option<Result<Reply, &'static str>> {
        self.result.take()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(worker) = &self.worker {
            // An event that is already on its way must not reach the listener once that is freed.
            worker.set_onmessage(None);
            worker.set_onerror(None);
            worker.terminate();
        }
    }
}

fn read_reply(json: &str) -> Option<Reply> {
    let Message { answers, tick } = serde_json::from_str(json).ok()?;
    let read = |(status, moves, at_least, states): (String, String, _, _)| {
        let verdict = match (&*status, parse_moves(&moves)) {
            ("solved", Ok(moves)) => Verdict::Solved(moves),
            ("unsolvable", _) => Verdict::Unsolvable,
            _ => Verdict::Unknown,
        };
        Answer { verdict, at_least, states, limit: None }
    };
    Some(Reply { answers: answers.into_iter().map(read).collect(), tick })
}

/// What `worker.js` calls, with the order that [`Background::start`] sent.
#[wasm_bindgen]
pub fn search(kind: &str, bytes: &[u8], states: usize) -> Option<String> {
    let job = match kind {
        "hint" => match Match::load(bytes).ok()? {
            Match::Sentry(game) => Job::Hint(game.into()),
            Match::Crows(_) => return None,
        },
        "judge" => Job::Judge(LevelFile::parse(bytes).ok()?.into_level().into(), states),
        _ => Job::LastChance(Recorded::load(bytes).ok()?.game?.0.into()),
    };
    let Reply { answers, tick } = job.run(&mut |_| true);
    let write = |it: Answer| {
        (it.status().into(), spell(it.moves().unwrap_or_default()), it.at_least, it.states)
    };
    serde_json::to_string(&Message { answers: answers.into_iter().map(write).collect(), tick }).ok()
}
