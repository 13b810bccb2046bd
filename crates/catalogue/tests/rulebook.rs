//! The checks that fail the build on a faulty reading, tried on an invented faction.

use attrition::wh40k::{Edition, insight::core_stratagems};
use attrition_rulebook::Book;

fn read(kind: &str, fields: &str) -> Result<Book, String> {
    let book = Book::read(&format!("detachments = ['Guild']\n[[{kind}]]\nname = 'Tea Break'\n{fields}"))?;
    book.check(&["wagon"]).map(|()| book)
}

#[track_caller]
fn assert_refused(kind: &str, fields: &str, reason: &str) {
    let fault = read(kind, fields).err().expect("a fault");
    assert!(fault.starts_with(&format!("{kind} “Tea Break”: ")) && fault.contains(reason), "{fault}");
}

#[test]
fn an_upgrade_is_no_part_of_a_name() {
    let book = read("enhancement", "detachment = 'Guild'\npart = 'upgrade'\ndoes = ['Stealth']").unwrap();
    assert_eq!((book.lines[0].upgrade, &book.lines[0].part), (true, &None));
}

#[test]
fn a_fault_names_its_rule() {
    assert_refused("datasheet", "units = ['wagon']\ndose = ['Stealth']", "unknown field `dose`");
    assert_refused("datasheet", "units = ['cart']", "no unit “cart”");
    assert_refused("datasheet", "does = ['+1 to hit: if thirsty']", "condition that is not known");
    assert_refused("wargear", "wounds = 'many'", "“many” is not like");
    assert_refused("detachment", "detachment = 'Union'", "no detachment “Union”");
    assert_refused("detachment", "does = ['Stealth']", "needs a `detachment`");
    assert_refused("stratagem", "detachment = 'Guild'", "have `cp`");
    assert_refused("army", "instead_of = 'lunch'", "names none of its parts");
    assert_eq!(read("relic", "").err().as_deref(), Some("unknown field `relic`"));
}

#[test]
fn the_core_offers_the_rulebooks_core_stratagems() {
    let books = [
        (Edition::Eleventh, include_str!("../rulebook/core.toml")),
        (Edition::Tenth, include_str!("../rulebook/core-10th.toml")),
    ];
    for (edition, source) in books {
        // One that asks a question changes only the order of a fight.
        let lines = Book::read(source).unwrap().lines.into_iter().filter(|line| line.needs.is_none());
        let wanted: Vec<_> = lines.map(|line| (line.name, line.only, line.cp, line.does)).collect();
        let got: Vec<_> =
            core_stratagems(edition).into_iter().map(|it| (it.name, it.only, it.cp, it.abilities)).collect();
        assert_eq!(got, wanted);
    }
}

#[test]
fn nine_in_ten_rules_of_each_kind_are_modelled_in_full() {
    let counts: serde_json::Value = serde_json::from_str(attrition_catalogue::COUNTS).unwrap();
    for kind in ["datasheet", "wargear", "army", "detachment", "enhancement", "stratagem"] {
        let [all, in_full] = ["touch_the_odds", "in_full"].map(|field| counts[kind][field].as_u64().unwrap());
        assert!(all > 0 && in_full * 10 >= all * 9, "{kind}: {in_full} of {all}");
    }
}
