//! A Rhai engine that a stranger's script cannot hurt.

use rhai::{Array, Blob, Dynamic, Engine, EvalAltResult, FLOAT, INT, ImmutableString, Map};

pub(super) const MAX_STEPS: u64 = 200_000;
pub(super) const MAX_SCRIPT_BYTES: usize = 64 << 10;
/// For the variables of the script, and again for those of each function call.
const MAX_WEIGHT: usize = 1 << 20;
const MAX_NESTING: usize = 32;
const USES_BETWEEN_WEIGHINGS: INT = 16;

/// The crate's features leave out modules, closures' captures and the clock.
pub(super) fn engine() -> Engine {
    let mut engine = Engine::new();
    engine
        .set_max_operations(MAX_STEPS)
        .set_max_call_levels(16)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_string_size(32 << 10)
        .set_max_array_size(32 << 10)
        .set_max_map_size(16 << 10);
    // Each of these could hold data where `weigh` does not look.
    for word in ["eval", "Fn", "curry", "this"] {
        engine.disable_symbol(word);
    }
    let no_clock = || Err::<(), Box<EvalAltResult>>("pilots cannot sleep".into());
    engine.register_fn("sleep", move |_: INT| no_clock());
    engine.register_fn("sleep", move |_: FLOAT| no_clock());

    // Rhai's own limits miss map keys, and what is put into a nested array by index.
    #[expect(deprecated, reason = "Rhai marks the hook as volatile, not as going away")]
    engine.on_var(|_, _, mut context| {
        let uses = context.tag().as_int().unwrap_or(0);
        *context.tag_mut() = (uses + 1).into();
        let mut allowance = MAX_WEIGHT;
        let mut variables = context.scope().iter_raw();
        if uses % USES_BETWEEN_WEIGHINGS == 0
            && !variables.all(|(_, _, value)| weigh(value, &mut allowance, 0).is_some())
        {
            // Unlike other errors, this kind cannot be caught by the script.
            return Err(
                EvalAltResult::ErrorDataTooLarge("Variables".into(), rhai::Position::NONE).into()
            );
        }
        Ok(None)
    });
    engine
}

/// Takes a value's bytes from `allowance`; `None` if it runs out.
fn weigh(value: &Dynamic, allowance: &mut usize, depth: usize) -> Option<()> {
    let mut spend = |bytes| allowance.checked_sub(bytes).map(|left| *allowance = left);
    spend(if depth > MAX_NESTING { usize::MAX } else { size_of::<Dynamic>() })?;
    if value.is_array() {
        value.read_lock::<Array>()?.iter().try_for_each(|item| weigh(item, allowance, depth + 1))
    } else if value.is_map() {
        let map = value.read_lock::<Map>()?;
        spend(map.keys().map(|key| key.len() + 32).sum())?;
        map.values().try_for_each(|item| weigh(item, allowance, depth + 1))
    } else if value.is_string() {
        spend(value.read_lock::<ImmutableString>()?.len())
    } else if value.is_blob() {
        spend(value.read_lock::<Blob>()?.len())
    } else {
        Some(())
    }
}
