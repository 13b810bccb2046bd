//! `attrition units`: catalogue units as the page would field them.

use attrition::{
    input::same_words,
    wh40k::{Army, Edition, RuleKind, Switch, Unit},
};
use attrition_roster::{Catalogue, Detachment, Faction, faction_of};
use clap::Args;

use crate::{
    data::{Choice, Data, Outcome},
    lists,
};

#[derive(Args)]
pub struct Request {
    /// A datasheet's id, such as necrons/immortals, or else a name to search for, best match first
    search: Option<String>,
    /// Only units of this faction
    #[arg(long, value_name = "NAME")]
    faction: Option<String>,
    /// Attach the character with this datasheet id; may be repeated
    #[arg(long, value_name = "ID", requires = "search")]
    leader: Vec<String>,
    /// Add this detachment's rules, and its stratagems and the core ones turned off; may be repeated
    #[arg(long, value_name = "NAME", requires = "search")]
    detachment: Vec<String>,
    /// Give the unit, or its leader, this enhancement; may be repeated
    #[arg(long, value_name = "NAME", requires = "search")]
    enhancement: Vec<String>,
    /// Print the unit once with each of its distinct legal loadouts
    #[arg(long, requires = "search", conflicts_with = "leaders")]
    loadouts: bool,
    /// Print the unit alone, then with each leader and each pair of leaders that can join it
    #[arg(long, requires = "search", conflicts_with = "leader")]
    leaders: bool,
    /// Field this many models, in place of the smallest size
    #[arg(long, value_name = "COUNT", requires = "search")]
    models: Option<u32>,
    #[command(flatten)]
    data: Choice,
}

impl Request {
    /// The units that match. With any option that changes a unit, it is the best match alone.
    pub fn army(&self) -> Outcome<Army> {
        let data = self.data.open(Edition::Eleventh)?;
        let mut army = match self.search.as_deref().filter(|search| is_id(search)) {
            Some(id) => Army { name: id.to_owned(), units: vec![by_id(&data, id)?], ..Army::default() },
            None => lists::units(&data, self.search.as_deref(), self.faction.as_deref())?,
        };
        let is_plain = [&self.leader, &self.detachment, &self.enhancement].iter().all(|options| options.is_empty());
        if is_plain && !self.loadouts && !self.leaders && self.models.is_none() {
            return Ok(army);
        }
        army.units.truncate(1);
        army.units.iter_mut().try_for_each(|unit| self.equip(&data, unit))?;
        let Some(unit) = army.units.first().filter(|_| self.loadouts || self.leaders) else { return Ok(army) };
        // A leader may be an ally from any faction.
        let is_wanted = |id: &String| self.leaders || unit.datasheet.as_deref().is_some_and(|it| faction_of(it) == id);
        let (_, factions) =
            data.load(|index| index.factions.iter().map(|it| it.id.clone()).filter(is_wanted).collect())?;
        let catalogue = Catalogue::new(&factions);
        Ok(if self.leaders { catalogue.with_each_leader(unit) } else { catalogue.with_each_loadout(unit) })
    }

    fn equip(&self, data: &Data, unit: &mut Unit) -> Outcome<()> {
        let faction = data.faction(faction_of(unit.datasheet.as_deref().unwrap_or_default()))?.unwrap_or_default();
        if let Some((size, sheet)) = self.models.zip(unit.datasheet.as_ref().and_then(|id| faction.datasheet(id))) {
            let [least, most] = [sheet.sizes.first(), sheet.sizes.last()].map(|size| size.map_or(1, |it| it.models));
            if !(least..=most).contains(&size) {
                return Err(format!("models: {} has from {least} to {most}, not {size}", sheet.name).into());
            }
            *unit = sheet.unit(Some(size));
        }
        let hosts = self.hosts(data, &faction, unit)?;
        let catalogue = Catalogue::new([&faction].into_iter().chain(&hosts));
        for id in &self.leader {
            let leader = by_id(data, id).map_err(|error| format!("leader: {error}"))?;
            if !leader.has_keyword("Character") && catalogue.datasheet(id).is_none_or(|sheet| !sheet.leader) {
                return Err(format!("leader: {} is no Character", leader.name).into());
            }
            catalogue.attach(unit, leader);
        }
        let find = |name: &String| match hosts.iter().find_map(|host| host.detachment(name)) {
            Some(hosted) if faction.detachment(name).is_none() => Ok(hosted),
            _ => detachment(&faction, name),
        };
        let detachments = self.detachment.iter().map(find).collect::<Outcome<Vec<_>>>()?;
        catalogue.set_detachments(unit, &self.detachment);
        for name in &self.enhancement {
            enhance(&catalogue, &faction, &detachments, unit, name)?;
        }
        let offers = catalogue.offers(unit, &self.detachment);
        for offer in offers.into_iter().filter(|offer| offer.kind == RuleKind::Stratagem && !detachments.is_empty()) {
            unit.switches.extend(offer.switches.into_iter().map(|switch| Switch { on: false, ..switch }));
            unit.unmodelled.extend(offer.unmodelled);
        }
        Ok(())
    }

    /// The other factions whose named detachments have something for this unit, as their ally.
    fn hosts(&self, data: &Data, own: &Faction, unit: &Unit) -> Outcome<Vec<Faction>> {
        let foreign: Vec<String> =
            self.detachment.iter().filter(|name| own.detachment(name).is_none()).cloned().collect();
        let mut hosts = Vec::new();
        if foreign.is_empty() {
            return Ok(hosts);
        }
        let (_, factions) = data.load(|index| index.factions.iter().map(|it| it.id.clone()).collect())?;
        for host in factions {
            let (catalogue, mut ally) = (Catalogue::new([own, &host]), unit.clone());
            catalogue.set_detachments(&mut ally, &foreign);
            let has_rule = ally.all_switches().any(|switch| switch.kind == Some(RuleKind::Detachment));
            if has_rule || catalogue.offers(&ally, &foreign).iter().any(|offer| offer.detachment.is_some()) {
                hosts.push(host);
            }
        }
        Ok(hosts)
    }
}

fn is_id(text: &str) -> bool {
    text.contains('/') && !text.contains(' ')
}

fn by_id(data: &Data, id: &str) -> Outcome<Unit> {
    let file = data.faction(faction_of(id))?;
    if let Some(sheet) = file.as_ref().and_then(|faction| faction.datasheet(id)) {
        return Ok(sheet.unit(None));
    }
    let (index, _) = data.load(|_| Vec::new())?;
    let nearest = index.search(id).first().map(|(_, unit)| format!("; the nearest is {}", unit.id));
    Err(format!("no datasheet has the id “{id}”{}", nearest.unwrap_or_default()).into())
}

fn detachment<'a>(faction: &'a Faction, name: &str) -> Outcome<&'a Detachment> {
    faction.detachment(name).ok_or_else(|| {
        let known: Vec<&str> = faction.detachments.iter().map(|it| it.name.as_str()).collect();
        format!("detachment: “{name}” is not one of: {}", known.join("; ")).into()
    })
}

/// Without a detachment, the enhancement may be that of any in the faction.
fn enhance(
    catalogue: &Catalogue,
    faction: &Faction,
    chosen: &[&Detachment],
    unit: &mut Unit,
    name: &str,
) -> Outcome<()> {
    let plain = name.split(" (").next().unwrap_or(name);
    let offering = chosen.iter().copied().chain(&faction.detachments);
    let mut all = offering.flat_map(|detachment| detachment.enhancements.iter().map(move |it| (detachment, it)));
    let Some((detachment, enhancement)) = all.find(|(_, it)| same_words(&it.name, plain)) else {
        let known: Vec<&str> = chosen.iter().flat_map(|it| &it.enhancements).map(|it| it.name.as_str()).collect();
        let known = if known.is_empty() { "the faction's".to_owned() } else { known.join("; ") };
        return Err(format!("enhancement: “{name}” is not one of: {known}").into());
    };
    if !chosen.is_empty() && chosen.iter().all(|it| it.name != detachment.name) {
        return Err(format!("enhancement: {} needs the detachment {}", enhancement.name, detachment.name).into());
    }
    let given = catalogue.give_enhancement(unit, enhancement);
    given.map_err(|unfit| format!("enhancement: {} cannot take {}: {unfit}", unit.name, enhancement.name).into())
}
