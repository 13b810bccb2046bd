//! The site's program for the army calculators.

use attrition_web::{Contents, Program};

static CONTENTS: Contents = Contents::of(Program::Armies);

fn main() {
    CONTENTS.install();
}
