//! From a row of the picker to a ready unit, which may have to wait for its faction's file.

use std::{cell::Cell, rc::Rc};

use attrition::wh40k::Unit;
use attrition_roster::{Catalogue, faction_of};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::rows::Choice;
use crate::{
    controls::use_latest,
    roster::{catalogue, detachments::remembered},
};

/// What became of the last choice.
#[derive(Clone)]
pub enum Progress {
    Idle,
    /// It waits for the faction of this id.
    Loading(String),
    /// Why it could not be had, and the choice to try again.
    Failed(String, Choice),
    /// Its name, and the number of units that have been passed on.
    Added(String, u32),
}

async fn unit(choice: Choice, alone: bool) -> Result<Unit, String> {
    match choice {
        Choice::Saved(unit) => Ok((*unit).clone()),
        Choice::Catalogue { datasheet, models } => {
            let faction = catalogue::faction_with(&datasheet).await?;
            let sheet = faction.datasheet(&datasheet).ok_or("The catalogue no longer has this unit.")?;
            let mut unit = sheet.unit(Some(models));
            if alone {
                Catalogue::new([&*faction]).set_detachments(&mut unit, &remembered(&faction.id));
            }
            Ok(unit)
        }
    }
}

/// With `several`, every choice is passed on. Otherwise a later one takes the place of one that is still loading.
#[hook]
pub fn use_fetch(alone: bool, several: bool, onpick: Callback<Unit>) -> (Progress, Callback<Choice>) {
    let (progress, latest) = (use_state(|| Progress::Idle), use_latest());
    let (setter, added): (_, Rc<Cell<u32>>) = (progress.setter(), use_memo((), |()| Cell::new(0)));
    let fetch = move |choice: Choice| {
        if let Choice::Catalogue { datasheet, .. } = &choice {
            setter.set(Progress::Loading(faction_of(datasheet).to_owned()));
        }
        let (request, setter, onpick, added) =
            (unit(choice.clone(), alone), setter.clone(), onpick.clone(), added.clone());
        let done = move |outcome: Result<Unit, String>| match outcome {
            Ok(unit) => {
                added.set(added.get() + 1);
                setter.set(Progress::Added(unit.name.clone(), added.get()));
                onpick.emit(unit);
            }
            Err(fault) => setter.set(Progress::Failed(fault, choice)),
        };
        if several { spawn_local(async move { done(request.await) }) } else { latest.spawn(request, done) }
    };
    ((*progress).clone(), fetch.into())
}
