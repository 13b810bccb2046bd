//! The site's program for Attack and Duel.

use attrition_web::{Contents, Program};

static CONTENTS: Contents = Contents::of(Program::Matchup);

fn main() {
    CONTENTS.install();
}
