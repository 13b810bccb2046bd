//! The site's program for the other games.

use attrition_web::{Contents, Program};

static CONTENTS: Contents = Contents::of(Program::Games);

fn main() {
    CONTENTS.install();
}
