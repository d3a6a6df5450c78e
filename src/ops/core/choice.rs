//! Two methods for one result, of which the sizes decide the cheaper.

use super::{Carried, Tensor, TensorBuilder};
use crate::error::Result;
use crate::ir::{Comparison, Dim};

impl TensorBuilder {
    /// `method(true)` if `flag` is 1, else `method(false)`. Both must give the same shape and element type. If
    /// the flag is known only at run time, both are compiled and one runs.
    pub fn either(&self, flag: &Dim, method: impl Fn(bool) -> Result<Tensor>) -> Result<Tensor> {
        let (None, Some(ir)) = (flag.fixed(), self.ir()) else { return method(!flag.is(0)) };
        let like = self.without_emitting(|| method(true))?;
        let (ty, mut outcome) = (Carried::like(&like), Ok(()));
        let holds = ir.compare(self.size(&ir, flag), Comparison::NotEqual, ir.i64(0));
        let results = ir.branch(holds, |inside, taken| {
            let value = self.nested(*inside, || Ok(ty.fit(inside, self.value(inside, &method(taken)?))));
            value.map_err(|error| outcome = Err(error)).into_iter().collect()
        });
        outcome.map(|()| Tensor::from_value(like.element, &like.shape, Some(results[0])))
    }
}
