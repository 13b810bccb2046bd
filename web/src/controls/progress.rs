//! What the page shows while it waits for a worker, and when the wait ends badly.

use yew::prelude::*;

use super::{button, place::Refusal};
use crate::work::{Phase, Status};

#[derive(PartialEq, Properties)]
pub struct ProgressProps {
    pub status: Status,
}

/// A bar with Stop once the wait is long. Then, if need be, why there is no answer.
#[component]
pub fn Progress(ProgressProps { status }: &ProgressProps) -> Html {
    let act = |label, action: fn(&Status)| {
        let status = status.clone();
        button("", label, Callback::from(move |_| action(&status)))
    };
    match &status.phase {
        Phase::Idle | Phase::Done => Html::default(),
        Phase::Busy(_) if !status.overdue => Html::default(),
        Phase::Busy(share) => html! {
            <div class="progress busy">
                <progress aria-label="Solving" value={(*share > 0.0).then(|| share.to_string())} />
                {act("Stop", Status::stop)}
            </div>
        },
        Phase::Stopped => html! {
            <div class="progress"><span role="status">{"Stopped."}</span>{act("Run again", Status::retry)}</div>
        },
        Phase::Refused(error) => html! { <Refusal error={error.clone()} /> },
        Phase::Crashed => html! {
            <div class="alert progress" role="alert">
                <span>{"The solver stopped unexpectedly and has been restarted. Your input is kept."}</span>
                {act("Try again", Status::retry)}
            </div>
        },
    }
}

#[derive(PartialEq, Properties)]
pub struct PendingProps {
    pub status: Status,
    #[prop_or_default]
    pub children: Html,
}

/// The view of a follow-up answer: dimmed while it is stale, with its own progress.
#[component]
pub fn Pending(PendingProps { status, children }: &PendingProps) -> Html {
    html! {
        <div class="pending" aria-busy={matches!(status.phase, Phase::Busy(_)).to_string()}>
            <Progress status={status.clone()} />
            <div class={classes!("stack", status.dimming())}>{children.clone()}</div>
        </div>
    }
}
