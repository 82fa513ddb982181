//! Finds the one kind of statement for which FXC has refused a shader. Only `cargo xtask fxc` can find other kinds.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{AddressSpace, Block, Expression, Function, Handle, Module, Statement, TypeInner};

use crate::Result;

/// Fails on a write by a running index to a local vector or matrix, or to an array inside a local struct.
///
/// FXC takes such a write only where it can unroll the loop round it (errors X3500 and X3511).
pub fn check(module: &Module, info: &ModuleInfo) -> Result<()> {
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate().map(|(index, it)| (&it.function, info.get_entry_point(index)));
    for (function, info) in functions.chain(entries) {
        if written_in(&function.body).into_iter().any(|pointer| is_out_of_reach(pointer, module, function, info)) {
            let name = function.name.as_deref().unwrap_or_default();
            let cause = format!("FXC cannot compile a write by a running index in `{name}`");
            return Err(format!("{cause}; fill a plain local array, and assign it whole").into());
        }
    }
    Ok(())
}

/// The pointers that a block stores to.
fn written_in(block: &Block) -> Vec<Handle<Expression>> {
    let of_statement = |statement: &Statement| match statement {
        Statement::Store { pointer, .. } => vec![*pointer],
        Statement::Block(block) => written_in(block),
        Statement::If { accept: first, reject: second, .. }
        | Statement::Loop { body: first, continuing: second, .. } => [written_in(first), written_in(second)].concat(),
        Statement::Switch { cases, .. } => cases.iter().flat_map(|case| written_in(&case.body)).collect(),
        _ => Vec::new(),
    };
    block.iter().flat_map(of_statement).collect()
}

fn is_out_of_reach(mut pointer: Handle<Expression>, module: &Module, function: &Function, info: &FunctionInfo) -> bool {
    let type_of = |expression: Handle<Expression>| info[expression].ty.inner_with(&module.types);
    let points_to_array = |expression| match *type_of(expression) {
        TypeInner::Pointer { base, .. } => matches!(module.types[base].inner, TypeInner::Array { .. }),
        _ => false,
    };
    let mut has_running_index = false;
    if !matches!(type_of(pointer).pointer_space(), Some(AddressSpace::Function | AddressSpace::Private)) {
        return false;
    }
    loop {
        pointer = match function.expressions[pointer] {
            Expression::Access { base, .. } if !points_to_array(base) => return true,
            Expression::Access { base, .. } => {
                has_running_index = true;
                base
            }
            Expression::AccessIndex { base, .. } => base,
            // Only a variable that is itself an array gets registers that can be indexed.
            _ => return has_running_index && !points_to_array(pointer),
        };
    }
}
