//! A labelled figure with a bar for its size.

use yew::prelude::*;

#[derive(Default)]
pub struct Meter {
    pub label: String,
    /// A small line under the label.
    pub remark: String,
    /// From 0 to 1.
    pub share: f64,
    pub value: String,
    /// Makes the row a button.
    pub onclick: Option<Callback<MouseEvent>>,
}

impl Meter {
    pub fn view(self) -> Html {
        let Self { label, remark, share, value, onclick } = self;
        let percent = if share > 0.0 { share.min(1.0) * 100.0 } else { 0.0 };
        let content = html! {
            <>
                <span>{label}</span>
                <i><i style={format!("width:{percent:.1}%")} /></i>
                <b>{value}</b>
                if !remark.is_empty() { <small>{remark}</small> }
            </>
        };
        match onclick {
            Some(onclick) => html! { <button type="button" class="meter" {onclick}>{content}</button> },
            None => html! { <div class="meter">{content}</div> },
        }
    }
}
