//! Every fuzz target: the program's name chooses its check.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (attrition_checks::Target::named(env!("CARGO_BIN_NAME")).check)(bytes);
});
