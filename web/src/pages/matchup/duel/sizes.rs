//! The win chances against other sizes of the second unit.

use attrition::wh40k::{Matchup, Method, PlayStyle, insight::BySize};
use yew::prelude::*;

use crate::{
    cast::real,
    charts::{Chart, Lines, Series},
    controls::{Card, Pending, note},
    format::{Format, hedged, name},
    pages::matchup::sides,
    work::Solving,
};

const TITLE: &str = "Win chance by unit size";

#[derive(PartialEq, Properties)]
pub(super) struct SizesProps {
    pub by_size: Solving<Matchup, BySize>,
}

#[component]
pub(super) fn Sizes(SizesProps { by_size }: &SizesProps) -> Html {
    let progress = html! { <Pending status={by_size.status.clone()} /> };
    let Some(answer) = &by_size.last else {
        return html! { <Card title={TITLE}>{progress}</Card> };
    };
    let (sides, enemy) = (sides(&answer.input), &answer.input.units[1]);
    let series = sides.iter().enumerate().map(|(index, side)| {
        let wins = answer.sizes.iter().map(|size| hedged(size.verdict.wins[index]));
        Series::new(side.wins(), side.tone, wins.collect())
    });
    let plot = Lines {
        x_title: format!("{}: living models", sides[1].name),
        xs: answer.sizes.iter().map(|size| real(size.models)).collect(),
        series: series.collect(),
        format: Format::Chance,
        y_range: Some([0.0, 1.0]),
        marked: answer.sizes.iter().position(|size| size.models == answer.models),
        logarithmic: false,
    };
    let rolled = answer.sizes.iter().any(|size| size.verdict.method == Method::MonteCarlo);
    let grows = enemy.models.get(answer.group).filter(|_| enemy.models.len() > 1);
    let remark = [
        "The large dots are this fight.".to_owned(),
        grows.map(|group| format!(" Only the number of “{}” changes.", name(group.title()))).unwrap_or_default(),
        if answer.input.play == PlayStyle::Best { " Both units keep the choices that they make here." } else { "" }
            .to_owned(),
        if rolled { " Some sizes are estimates from rolled dice." } else { "" }.to_owned(),
    ];
    html! {
        <Chart title={TITLE} class={classes!(by_size.status.dimming())} {plot}>
            {note(&remark.concat())}
            {progress}
        </Chart>
    }
}
