//! A chart in a card, with the same figures as a table and as files.

use std::rc::Rc;

use yew::prelude::*;

use super::{Canvas, Plot, export};
use crate::controls::{Card, DataTable, Icon, Menu, button, toggle_chip};

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub title: AttrValue,
    /// `Bars`, `Lines`, `Heat` or `Split`.
    pub plot: Rc<Plot>,
    #[prop_or_default]
    pub class: Classes,
    /// Controls beside the title.
    #[prop_or_default]
    pub actions: Html,
    #[prop_or_default]
    pub onpick: Option<Callback<[usize; 2]>>,
    /// Notes under the chart.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Chart(ChartProps { title, plot, class, actions, onpick, children }: &ChartProps) -> Html {
    let as_table = use_state_eq(|| false);
    let save = |label, save: fn(&str, &Plot)| {
        let (title, plot) = (title.clone(), plot.clone());
        button("", label, Callback::from(move |_| save(&title, &plot)))
    };
    let state = as_table.clone();
    let actions = html! {
        <>
            {actions.clone()}
            {toggle_chip("Table", None, *as_table, Callback::from(move |_| state.set(!*state)))}
            <Menu label={format!("Save {title}")} icon={Icon::More}>
                {save("Save as SVG", export::svg)}
                {save("Save as PNG", export::png)}
                {save("Save as CSV", |title, plot| plot.drawing().table().save(title))}
            </Menu>
        </>
    };
    html! {
        <Card {title} class={class.clone()} {actions}>
            if *as_table {
                <DataTable {title} table={plot.drawing().table()} />
            } else {
                <Canvas {title} plot={plot.clone()} onpick={onpick.clone()} />
            }
            {children.clone()}
        </Card>
    }
}
