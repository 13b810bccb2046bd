//! The layout of every calculator: a toolbar, the forms, and the results beside or below them.

use attrition::InputError;
use gloo_events::EventListener;
use web_sys::Element;
use yew::prelude::*;

use super::{Menu, Progress, Toaster, button, use_lagging};
use crate::{
    browser::window,
    pages::Example,
    state::{Action, Dispatch, address},
    work::{Phase, Status},
};

/// A screen reader hears the answer once the typing pauses.
const ANNOUNCE_DELAY_MS: u32 = 700;

/// The examples of the page on screen, from the page table.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Examples(pub &'static [Example]);

#[derive(PartialEq, Properties)]
pub struct WorkbenchProps {
    /// Of the main answer. Its error marks the field that it names.
    pub status: Status,
    /// The answer in one line: announced, pinned at the foot of a phone's screen, and copied with the link.
    pub summary: AttrValue,
    #[prop_or_default]
    pub toolbar: Html,
    /// Cards of forms.
    pub inputs: Html,
    /// `stacked` puts the results under the forms on any screen; `even` gives both the same width.
    #[prop_or_default]
    pub class: Classes,
    /// Cards of results.
    pub children: Html,
}

#[component]
pub fn Workbench(WorkbenchProps { status, summary, toolbar, inputs, class, children }: &WorkbenchProps) -> Html {
    let dispatch = use_context::<Dispatch>();
    let toaster = use_context::<Toaster>().unwrap_or_default();
    let Examples(examples) = use_context().unwrap_or_default();
    let results = use_node_ref();

    let example = |example: &'static Example| {
        let dispatch = dispatch.clone();
        let open = move |_| dispatch.iter().for_each(|dispatch| dispatch.dispatch(Action::Open(example.scenario())));
        button("", example.name, Callback::from(open))
    };
    let line = summary.clone();
    let copy =
        Callback::from(move |_| toaster.copy(format!("{line} {}", address::current_link()), "Result copied.", None));
    let busy = matches!(status.phase, Phase::Busy(_));
    let pinned =
        status.error().map_or_else(|| summary.clone(), |error| format!("No answer: {}.", error.message).into());
    html! {
        <ContextProvider<Option<InputError>> context={status.error().cloned()}>
            <div class={classes!("workbench", class.clone())}>
                <div class="toolbar">
                    {toolbar.clone()}
                    if !examples.is_empty() { <Menu label="Examples">{for examples.iter().map(example)}</Menu> }
                    <span class="end">{button("quiet", "Copy result", (!status.stale).then_some(copy))}</span>
                </div>
                <div class="inputs">{inputs.clone()}</div>
                <div class="outputs" ref={results.clone()} aria-busy={busy.to_string()}>
                    <Progress status={status.clone()} />
                    <div class={classes!("results", status.dimming())}>{children.clone()}</div>
                </div>
                <Pinned text={pinned} {results} />
                <Announcer text={summary} />
            </div>
        </ContextProvider<Option<InputError>>>
    }
}

#[derive(PartialEq, Properties)]
struct PinnedProps {
    text: AttrValue,
    results: NodeRef,
}

/// The answer at the foot of the screen: always on a phone, and elsewhere once the headline has scrolled away.
#[component]
fn Pinned(PinnedProps { text, results }: &PinnedProps) -> Html {
    let needed = use_state_eq(|| false);
    let setter = needed.setter();
    use_effect_with(results.clone(), move |results| {
        let results = results.clone();
        let gone = move || results.cast::<Element>().is_some_and(|top| top.get_bounding_client_rect().top() < -50.0);
        let listener = EventListener::new(&window(), "scroll", move |_| setter.set(gone()));
        move || drop(listener)
    });
    let results = results.clone();
    let onclick = move |_| results.cast::<Element>().iter().for_each(Element::scroll_into_view);
    html! {
        <button type="button" class={classes!("pinned", needed.then_some("needed"))} {onclick}>
            <span>{text}</span>{"Details"}
        </button>
    }
}

#[derive(PartialEq, Properties)]
struct AnnouncerProps {
    text: AttrValue,
}

#[component]
fn Announcer(props: &AnnouncerProps) -> Html {
    let said = use_lagging(props.text.clone(), AttrValue::default(), ANNOUNCE_DELAY_MS);
    html! { <p class="unseen" role="status" id="announcer">{said}</p> }
}
