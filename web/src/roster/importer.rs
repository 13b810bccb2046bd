//! The page's end of the worker that reads army lists.

use attrition::{
    input::read_json,
    wh40k::{Army, Edition},
};
use gloo_events::EventListener;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::browser;

const UNREACHABLE: &str = "the list reader could not be loaded. Check the connection, then open this dialog again";

/// A list that has been read.
#[derive(Clone, Default, PartialEq)]
pub struct Imported {
    pub army: Army,
    /// The edition that it is for, if it shows one.
    pub edition: Option<Edition>,
}

impl Imported {
    /// The page shows a doubt on its unit, so the warning that repeats it would only outlast its mending.
    fn new(mut army: Army, edition: Option<Edition>) -> Self {
        let marks = || army.units.iter().flat_map(|unit| unit.doubts.iter().map(move |doubt| (&unit.name, doubt)));
        army.warnings.retain(|it| !marks().any(|(name, doubt)| it.starts_with(name) && it.ends_with(doubt)));
        Self { army, edition }
    }
}

/// A running worker. Dropping it stops any import.
pub struct Importer {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Importer {
    /// `done` gets each army, or the reason that there is none.
    pub fn start(done: &Callback<Result<Imported, String>>) -> Option<Self> {
        let worker = browser::worker("importer.js")?;
        let (replied, died) = (done.clone(), done.clone());
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                let reply: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
                let edition = reply.get(2).as_string().and_then(|word| word.parse().ok());
                replied.emit(match (reply.get(0).is_truthy(), reply.get(1).as_string()) {
                    (true, Some(army)) => {
                        read_json(&army).map(|army| Imported::new(army, edition)).map_err(|error| error.to_string())
                    }
                    (_, refusal) => Err(refusal.unwrap_or(UNREACHABLE.to_owned())),
                });
            }),
            EventListener::new(&worker, "error", move |_| died.emit(Err(UNREACHABLE.to_owned()))),
        ];
        Some(Self { worker, _listeners: listeners })
    }

    /// Sends a file or a string.
    pub fn read(importer: Option<&Self>, list: &JsValue) -> Result<(), String> {
        importer.and_then(|importer| importer.worker.post_message(list).ok()).ok_or(UNREACHABLE.to_owned())
    }
}

impl Drop for Importer {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
