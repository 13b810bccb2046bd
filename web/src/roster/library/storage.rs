//! Each saved item has a key of its own in the browser's storage, so no tab ever writes another's items.

use std::{cell::RefCell, rc::Rc};

use attrition_roster::Library;
use gloo_events::EventListener;
use yew::prelude::*;

use super::Saved;
use crate::browser::{STORED, announce, entropy, local_storage, window};

const PREFIX: &str = "attrition.saved.";
pub const UNSAVED: &str = "The browser’s storage is full or blocked, so this is kept only until the page closes. \
    Export it from My units and armies.";

#[derive(Clone, PartialEq)]
pub struct Item {
    pub key: String,
    pub saved: Saved,
}

/// Everything saved, the newest first.
#[derive(Default)]
pub struct Shelf {
    pub items: Vec<Item>,
    /// How many stored items this version cannot read. They are left as they are.
    pub unreadable: usize,
    /// Whether some items are only in memory.
    pub at_risk: bool,
    /// Differs whenever the items may.
    pub revision: u64,
}

thread_local! {
    /// What the storage refused.
    static IN_MEMORY: RefCell<Vec<Item>> = RefCell::default();
}

pub fn load() -> Shelf {
    let items = IN_MEMORY.with_borrow(Clone::clone);
    let mut shelf = Shelf { at_risk: !items.is_empty(), items, unreadable: 0, revision: entropy() };
    if let Some(storage) = local_storage() {
        for key in (0..storage.length().unwrap_or_default()).filter_map(|place| storage.key(place).ok()?) {
            if key.starts_with(PREFIX) && shelf.items.iter().all(|item| item.key != key) {
                let library = storage.get_item(&key).ok().flatten().and_then(|text| Library::from_json(&text).ok());
                match library.and_then(|library| Saved::all_in(library).next()) {
                    Some(saved) => {
                        shelf.items.insert(shelf.items.partition_point(|it| it.key > key), Item { key, saved });
                    }
                    None => shelf.unreadable += 1,
                }
            }
        }
    }
    shelf
}

/// Saves an item, unless the very same is there already.
pub fn add(saved: Saved) -> Result<(), &'static str> {
    add_all(vec![saved]).map(|_| ())
}

/// Saves the items that are not there yet, the first as the newest, and counts them.
pub fn add_all(mut all: Vec<Saved>) -> Result<usize, &'static str> {
    let shelf = load();
    // One that the storage refused is tried again.
    let known = |saved: &Saved| shelf.items.iter().find(|item| item.saved == *saved).map(|item| item.key.clone());
    all.retain(|saved| shelf.at_risk || known(saved).is_none());
    let (now, tab, count) = (js_sys::Date::now(), entropy(), all.len());
    let mut stored = true;
    for (place, saved) in all.into_iter().enumerate() {
        let key = known(&saved).unwrap_or_else(|| format!("{PREFIX}{now}-{:04}-{tab:x}", count - place));
        stored &= write(Item { key, saved });
    }
    announce(STORED);
    if stored { Ok(count) } else { Err(UNSAVED) }
}

/// Writes an item under its key. If the storage refuses, the shelf says that it is at risk.
pub fn put(item: Item) {
    write(item);
    announce(STORED);
}

/// Saves an item in the place of the one with this key, or else as a new one. The shelf says if that is at risk.
pub fn replace(key: Option<String>, saved: Saved) {
    match key {
        Some(key) => put(Item { key, saved }),
        None => drop(add(saved)),
    }
}

fn write(item: Item) -> bool {
    let text = Saved::file(vec![item.saved.clone()]);
    let stored = local_storage().is_some_and(|storage| storage.set_item(&item.key, &text).is_ok());
    IN_MEMORY.with_borrow_mut(|items| {
        items.retain(|other| other.key != item.key);
        if !stored {
            items.insert(items.partition_point(|other| other.key > item.key), item);
        }
    });
    stored
}

pub fn remove(key: &str) {
    IN_MEMORY.with_borrow_mut(|items| items.retain(|item| item.key != key));
    // A storage that cannot be reached holds nothing to remove.
    let _ = local_storage().map(|storage| storage.remove_item(key));
    announce(STORED);
}

/// How many items the storage has refused.
pub fn in_memory() -> usize {
    IN_MEMORY.with_borrow(Vec::len)
}

/// The shelf, kept up to date with this tab and the others.
#[hook]
pub fn use_library() -> Rc<Shelf> {
    let shelf = use_state(|| Rc::new(load()));
    let setter = shelf.setter();
    use_effect_with((), move |()| {
        let listeners = ["storage", STORED].map(|kind| {
            let setter = setter.clone();
            EventListener::new(&window(), kind, move |_| setter.set(Rc::new(load())))
        });
        move || drop(listeners)
    });
    (*shelf).clone()
}
