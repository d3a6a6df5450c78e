//! Calls of partitions that Stickler does not run itself.
//!
//! Their results come from elsewhere, but inference still knows how their sizes follow from the arguments'. The
//! nodes after the call were placed with that knowledge, so it is kept, and checked at run time.

use std::iter::zip;

use super::{Carried, Tensor, Walk};
use crate::error::Result;
use crate::ffi::{OpParts, Value};
use crate::ir::{Builder, Dim, Function, Known};

/// What the caller of a function can know of one result.
pub(crate) struct Foreseen {
    /// Its `None` sizes depend on data inside the function.
    pub ty: Carried,
    /// The result itself, if it follows from constants and sizes.
    pub known: Option<Tensor>,
}

impl Walk<'_> {
    /// Runs the body of a function whose arguments are bound.
    pub fn results_of(&mut self, function: Function) -> Result<Vec<Tensor>> {
        self.block(function.body)?;
        function.returned().into_iter().map(|returned| self.tensor(returned).cloned()).collect()
    }

    /// Each run makes new symbols for what is found inside the function. So what two runs agree on holds outside.
    pub fn foresee(&mut self, function: Function) -> Result<Vec<Foreseen>> {
        let first = self.trial(|walk| walk.results_of(function))?;
        let second = self.trial(|walk| walk.results_of(function))?;
        let compare = |(one, other): (Tensor, Tensor)| {
            let is_known = match (&one.content.known, &other.content.known) {
                (Some(Known::Sizes(one)), Some(Known::Sizes(other))) => one == other,
                _ => one.is_constant(),
            };
            let ty = Carried::like(&one).loosened_for(&other).expect("inference gives one rank");
            Foreseen { ty, known: is_known.then_some(one) }
        };
        Ok(zip(first, second).map(compare).collect())
    }

    /// Keeps the call of a function that another pass is to lower.
    pub(super) fn keep_call(&mut self, ir: Builder, function: Function) -> Result<()> {
        let arguments = function.body.arguments().into_iter().map(|value| self.lowered(value, value.ty()));
        let parts = OpParts {
            operands: &arguments.collect::<Result<Vec<_>>>()?,
            results: &function.result_types(),
            attributes: &[("callee", ir.context.symbol(&function.name()))],
            regions: &[],
        };
        let results = zip(function.returned(), ir.create("func.call", &parts).results());
        // A device may have ops that Stickler lacks. The declared types then have to do.
        let mut foreseen = self.foresee(function).unwrap_or_default().into_iter();
        for (returned, result) in results {
            match foreseen.next() {
                Some(foreseen) => self.bind(returned, self.checked_result(&ir, foreseen, result)?),
                None => self.define(returned, Some(result)),
            }
        }
        Ok(())
    }

    fn checked_result(
        &self,
        ir: &Builder,
        Foreseen { ty, known }: Foreseen,
        result: Value,
    ) -> Result<Tensor> {
        if let Some(known) = known {
            return Ok(known);
        }
        let fixed = ty.shape.iter().map(|size| size.clone().filter(|size| size.fixed().is_some()));
        let loose = Carried { element: ty.element, shape: fixed.collect() };
        let found = self.builder.receive(&loose, Some(loose.fit(ir, result)));
        let shape: Vec<Dim> =
            zip(ty.shape, &found.shape).map(|(size, own)| size.unwrap_or(own.clone())).collect();
        if shape == found.shape { Ok(found) } else { self.builder.with_shape("a result", &found, &shape) }
    }
}
