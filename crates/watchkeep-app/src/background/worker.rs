//! A search in a web worker, which runs a second copy of this program.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use watchkeep_games::history::Match;
use watchkeep_games::sentry::{parse_moves, spell};
use watchkeep_games::solver::{Answer, Verdict};
use watchkeep_levels::LevelFile;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use super::Job;

/// An answer's status, moves, least turns and states.
type Letter = (String, String, u32, usize);

/// Dropping it stops the search.
pub struct Background {
    worker: Option<Worker>,
    reply: Rc<RefCell<Option<String>>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl Background {
    pub fn start(job: Job) -> Self {
        let (reply, options) = (Rc::new(RefCell::new(None)), WorkerOptions::new());
        let mailbox = reply.clone();
        let listener = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
            mailbox.replace(event.data().as_string());
        });
        let (bytes, states) = match job {
            Job::Hint(game) => (Match::Sentry(*game).save().unwrap_or_default(), 0),
            Job::Judge(level, states) => (level.to_text().into_bytes(), states),
        };
        let order =
            Array::of3(&wasm_bindgen::module(), &Uint8Array::from(&bytes[..]), &states.into());
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("worker.js", &options).ok();
        let worker = worker.filter(|worker| worker.post_message(&order).is_ok());
        match &worker {
            Some(worker) => worker.set_onmessage(Some(listener.as_ref().unchecked_ref())),
            None => _ = reply.replace(Some(String::new())),
        }
        Self { worker, reply, _listener: listener }
    }

    /// A search that failed has no answers.
    pub fn result(&self) -> Option<Vec<Answer>> {
        let letters: Vec<Letter> = serde_json::from_str(&self.reply.take()?).unwrap_or_default();
        let read = |(status, moves, at_least, states): Letter| {
            let verdict = match (&*status, parse_moves(&moves)) {
                ("solved", Ok(moves)) => Verdict::Solved(moves),
                ("unsolvable", _) => Verdict::Unsolvable,
                _ => Verdict::Unknown,
            };
            Answer { verdict, at_least, states }
        };
        Some(letters.into_iter().map(read).collect())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.worker.iter().for_each(Worker::terminate);
    }
}

/// What `worker.js` calls: with a saved game and 0, or with a level and a number of states.
#[wasm_bindgen]
pub fn search(bytes: &[u8], states: usize) -> String {
    let job = match (Match::load(bytes), states) {
        (Ok(Match::Sentry(game)), 0) => Some(Job::Hint(game.into())),
        _ => LevelFile::parse(bytes).ok().map(|file| Job::Judge(file.into_level().into(), states)),
    };
    let write = |it: Answer| -> Letter {
        (it.status().into(), spell(it.moves().unwrap_or_default()), it.at_least, it.states)
    };
    let answers = job.map(|job| job.run(&mut |_| true)).unwrap_or_default();
    serde_json::to_string(&Vec::from_iter(answers.into_iter().map(write))).unwrap_or_default()
}
