//! The list of saved units, armies and rules: use, rename, delete, export and import.

use attrition::wh40k::{Army, Switch, Unit};
use attrition_roster::{Library, OwnRule};
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use super::{Item, Saved, rule_form::RuleForm, storage, use_library};
use crate::{
    browser,
    controls::{Dialog, Icon, When, button, file_button, icon_button, note},
    format::{self, counted},
    roster::{alert, army_summary, unit_summary},
    state::use_bound,
    unit_form::{Owner, effects},
};

#[derive(PartialEq, Properties)]
pub struct LibraryProps {
    /// Gets a unit that the player wants to use. Without it, only rules are listed.
    #[prop_or_default]
    pub onunit: Option<Callback<Unit>>,
    /// Gets an army, where the page can use one.
    #[prop_or_default]
    pub onarmy: Option<Callback<Army>>,
    pub onclose: Callback<()>,
}

#[component]
pub fn LibraryDialog(LibraryProps { onunit, onarmy, onclose }: &LibraryProps) -> Html {
    let (shelf, deleted) = (use_library(), use_state(Vec::<Item>::new));
    let imported = use_state(|| Ok(String::new()));
    let owner = use_context::<Option<Owner>>().flatten();
    // A rule that is being written, and the key of the one that it is to replace.
    let draft = use_bound(|| None::<(OwnRule, Option<String>)>);
    let row = |item: &Item| {
        let name = item.saved.name();
        let (detail, onuse) = match item.saved.clone() {
            Saved::Unit(unit) => {
                (format!("Unit · {}", unit_summary(&unit)), onunit.as_ref().map(|it| it.reform(move |_| unit.clone())))
            }
            Saved::Army(army) => {
                (format!("Army · {}", army_summary(&army)), onarmy.as_ref().map(|it| it.reform(move |_| army.clone())))
            }
            Saved::Rule(rule) => {
                let (detail, owner) = (rule_summary(&rule), owner.clone().filter(|owner| owner.suits(&rule)));
                (detail, owner.map(|owner| onclose.reform(move |_| owner.give(rule.clone()))))
            }
        };
        let edit = if let Saved::Rule(rule) = &item.saved { Some(OwnRule::from(rule)) } else { None };
        let edit =
            edit.map(|rule| (rule, Some(item.key.clone()))).map(|it| draft.on(move |draft| *draft = Some(it.clone())));
        let (renamed, gone, deleted) = (item.clone(), item.clone(), deleted.clone());
        // Each key is saved, since closing the dialog or the page gives no chance to.
        let oninput = move |event: InputEvent| {
            let mut item = renamed.clone();
            item.saved.rename(event.target_unchecked_into::<HtmlInputElement>().value());
            storage::put(item);
        };
        let delete = Callback::from(move |_| {
            deleted.set(deleted.iter().chain([&gone]).cloned().collect());
            storage::remove(&gone.key);
        });
        html! {
            <div key={item.key.clone()} role="group" aria-label={name.to_owned()}>
                <label class="titled field text plain">
                    <input
                        type="text" aria-label="Name" title="Rename" placeholder="Name"
                        value={name.to_owned()} {oninput}
                    />
                    <small>{format::prose(&detail)}</small>
                </label>
                if onuse.is_some() { {button("", "Use", onuse)} }
                if edit.is_some() { {button("quiet", "Edit", edit)} }
                {icon_button(Icon::Close, &format!("Delete {name}"), Some(delete))}
            </div>
        }
    };
    let undo = deleted.split_last().map(|(last, earlier)| {
        let (item, earlier, setter) = (last.clone(), earlier.to_vec(), deleted.setter());
        let restore = Callback::from(move |_| {
            setter.set(earlier.clone());
            storage::put(item.clone());
        });
        html! { <>{format!("Deleted “{}”.", format::name(last.saved.name()))}{button("", "Undo", restore)}</> }
    });
    let setter = imported.setter();
    let import = Callback::from(move |file: File| {
        let setter = setter.clone();
        spawn_local(async move { setter.set(import(&file).await) });
    });
    let export = Callback::from(|_| super::export());
    let title = if onunit.is_some() { "My units and armies" } else { "My own rules" };
    if let Some(written) = draft.some() {
        let rule = written.part("", written.0.clone(), |(rule, _)| Some(rule));
        let ondone = Callback::from(move |rule: Option<Switch>| {
            if let Some(rule) = rule {
                storage::replace(written.1.clone(), Saved::Rule(rule));
            }
            draft.set(None);
        });
        return html! { <Dialog {title} {onclose} unsaved=true class="library"><RuleForm {rule} {ondone} /></Dialog> };
    }
    let listed: Vec<&Item> =
        shelf.items.iter().filter(|item| onunit.is_some() || matches!(item.saved, Saved::Rule(_))).collect();
    html! {
        <Dialog {title} {onclose} class="library">
            if shelf.at_risk {
                {alert("The browser’s storage is full or blocked, so some of these are kept only until the page closes. Export them to keep them.")}
            }
            if shelf.unreadable > 0 {
                {note(&format!("This version cannot read {}, which it leaves untouched.", counted(shelf.unreadable, "saved item")))}
            }
            if listed.is_empty() && onunit.is_some() {
                {note("Nothing is saved yet. Save a unit or an army from its menu, or import a list.")}
            } else if listed.is_empty() {
                {note("A rule of your own is a set of abilities with a name. Save it once, and use it on any unit or on a whole army.")}
            }
            <div class="listing">{for listed.into_iter().map(row)}</div>
            if let Err(fault) = &*imported { {alert(fault)} }
            <div class="row" role="status">{undo}{imported.as_deref().unwrap_or_default()}</div>
            <div class="row">
                {button("", "Write a rule…", draft.on(|draft| *draft = Some(Default::default())))}
                {button("", "Export all", (!shelf.items.is_empty()).then_some(export))}
                {file_button("Import a file…", import.when(|event| browser::chosen_file(&event)))}
            </div>
            {note("These are kept in this browser only. Export them to move them to another, or as a backup.")}
        </Dialog>
    }
}

fn rule_summary(rule: &Switch) -> String {
    let only = if rule.only.is_empty() { String::new() } else { format!(" Only for {}.", OwnRule::from(rule).only) };
    format!("Rule · {}{only}", effects(std::slice::from_ref(rule)))
}

/// Adds a file's items, and says how many were new.
async fn import(file: &File) -> Result<String, String> {
    let refuse = |reason: &str| format!("{} is not a file of saved units and armies: {reason}.", file.name());
    let text =
        browser::file_text(file, Library::MAX_BYTES).await.ok_or_else(|| refuse("the browser could not read it"))?;
    let library = Library::from_json(&text).map_err(|error| refuse(&error.to_string()))?;
    // If the storage refuses them, the shelf says so.
    let added = storage::add_all(Saved::all_in(library).collect());
    Ok(added.map(|added| format!("Added {}.", counted(added, "new item"))).unwrap_or_default())
}
