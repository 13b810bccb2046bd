//! Decimals and pasted rows, as people type and save them.

use attrition::{
    epsilon::Unit,
    input::{Real, Tenths},
    skm::{TroopType, Troops},
};

#[test]
fn decimals_are_read_as_typed() {
    let real = |text: &str| text.parse::<Real>().ok().map(|real| real.to_string());
    let typed = [
        ("2.5", "2.5"),
        (" 2,5 ", "2.5"),
        (".5", "0.5"),
        ("0,125", "0.125"),
        ("1,350", "1350"),
        ("1 350,5", "1350.5"),
        ("-0", "0"),
    ];
    for (text, value) in typed {
        assert_eq!(real(text).as_deref(), Some(value), "{text}");
    }
    for text in ["", "-1", "−0,5", "NaN", "inf", "1e10", "1.2.3", "two"] {
        assert_eq!(real(text), None, "{text}");
    }
    assert_eq!((0.1 + 0.2_f64).to_string().parse(), Ok(Tenths(3)));
    assert!("0.25".parse::<Tenths>().is_err());
}

#[test]
fn the_same_army_is_read_however_it_was_saved() {
    let clean = Unit::from_rows("Foot, heavy\t2500\t70\nMecha\t10\t12.5").unwrap();
    assert_eq!(
        (clean[0].name.as_str(), clean[0].count.get(), clean[1].threat),
        ("Foot, heavy", 2500, Some(Real::clamped(12.5)))
    );
    for text in [
        "\u{FEFF}Name,Count,Threat\r\n\"Foot, heavy\",\"2,500\",70\r\n\r\nMecha, 10 ,12.5\r\n",
        "Unit;Qty;Threat value\rFoot, heavy;2 500;70\rMecha;10;12,5\r;;\r",
        "Threat\tNotes\tUnit\tCount\n70\tslow\tFoot, heavy\t2500\n12.5\t\tMecha\t10",
        "Foot, heavy\t2500\t70\t\t\nMecha\t10\t12.5\t\t",
    ] {
        assert_eq!(Unit::from_rows(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_bad_row_is_named() {
    let error = |text: &str| Unit::from_rows(text).unwrap_err().to_string();
    assert!(error("Foot\t5\t1\nHorse\tmany\t2").starts_with("row 2, count: “many”"));
    assert!(error("Foot\t5").starts_with("row 1, threat"));
    assert!(error("Foot\t5\t1\t5").contains("more cells"));
    assert!(error(" \n").contains("no rows"));
    assert!(error(&"Foot\t5\t1\n".repeat(101)).contains("limit of 100"));
}

#[test]
fn troops_may_leave_their_ratings_out() {
    let troops = Troops::from_rows("Light Infantry\t100\nKNIGHTS\t5\t12\t10").unwrap();
    assert_eq!(
        (troops[0].kind, troops[0].attack, troops[1].attack),
        (TroopType::LightInfantry, None, Some(Tenths(120)))
    );
    assert!(Troops::from_rows("Dragons\t1").unwrap_err().message.contains("peasants"));
}
