//! How a value leaves a branch, or passes from one step of a loop to the next, as plain tensors.

use std::iter::zip;

use itertools::Itertools;

use crate::error::{Result, bug, ensure, invalid, unsupported};
use crate::ir::{Dim, Element};
use crate::ops::sequence::{Held, Optional, Part, Run, Sequence, common_type};
use crate::ops::{Carried, Tensor, TensorBuilder};

#[derive(Clone, PartialEq)]
pub(super) enum Passage {
    Tensor(Carried),
    /// The sequence starts with the parts `kept`. Those were made before the region, and so need not pass.
    Sequence {
        element: Element,
        kept: Vec<Part>,
        rest: Rest,
    },
    /// A flag, and then the content, or zeros in its place. `None` if there never is any.
    Optional(Option<Box<Passage>>),
}

#[derive(Clone, PartialEq)]
pub(super) enum Rest {
    Items(Vec<Carried>),
    /// A run of items of this type.
    Run(Carried),
}

fn item_types(parts: &[Part]) -> Option<Vec<Carried>> {
    parts.iter().map(|part| part.as_item().map(Carried::like)).collect()
}

impl Rest {
    /// The rest that also holds `parts`, in front.
    fn after(&self, parts: &[Part]) -> Result<Self> {
        let own = match (self, item_types(parts)) {
            (Self::Items(own), Some(items)) => return Ok(Self::Items([items, own.clone()].concat())),
            (Self::Items(own), None) => own.clone(),
            (Self::Run(own), _) => vec![own.clone()],
        };
        Self::run_of(parts.iter().map(Part::item_type).chain(own))
    }

    fn run_of(types: impl Iterator<Item = Carried>) -> Result<Self> {
        Ok(common_type(types)?.map_or(Self::Items(Vec::new()), Self::Run))
    }

    /// The rest that admits `parts` as well.
    fn or(&self, parts: &[Part]) -> Result<Self> {
        let own = match self {
            Self::Items(own) => {
                let items = item_types(parts).filter(|items| items.len() == own.len());
                let joined = items.and_then(|items| zip(own, &items).map(|(a, b)| a.joined(b)).collect());
                if let Some(joined) = joined {
                    return Ok(Self::Items(joined));
                }
                own.clone()
            }
            Self::Run(own) => vec![own.clone()],
        };
        Self::run_of(own.into_iter().chain(parts.iter().map(Part::item_type)))
    }

    fn known_outside(&self, outside: u32) -> Self {
        match self {
            Self::Items(items) => Self::Items(items.iter().map(|item| item.known_outside(outside)).collect()),
            Self::Run(item) => Self::Run(item.known_outside(outside)),
        }
    }
}

impl Passage {
    /// The passage for just this value.
    pub fn of(value: &Held) -> Self {
        match value {
            Held::Tensor(tensor) => Self::Tensor(Carried::like(tensor)),
            Held::Sequence(Sequence { element, parts }) => {
                Self::Sequence { element: *element, kept: parts.clone(), rest: Rest::Items(Vec::new()) }
            }
            Held::Optional(optional) => {
                Self::Optional(optional.content.as_deref().map(Self::of).map(Box::new))
            }
        }
    }

    /// The passage that also admits `value`. Only the first `outside` symbols exist outside the region.
    pub fn widened(&self, value: &Held, outside: u32) -> Result<Self> {
        let same_element = |own: Element, other: Element| {
            ensure!(own == other, "it has element types {own} and {other}, expected the same");
            Ok(())
        };
        Ok(match (self, value) {
            (Self::Tensor(own), Held::Tensor(tensor)) => {
                same_element(own.element, tensor.element)?;
                Self::Tensor(own.loosened_for(tensor).ok_or_else(|| {
                    unsupported!("it has ranks {} and {}, expected the same", own.shape.len(), tensor.rank())
                })?)
            }
            (Self::Sequence { element, kept, rest }, Held::Sequence(sequence)) => {
                same_element(*element, sequence.element)?;
                let common = zip(kept, &sequence.parts).take_while(|(own, other)| own == other).count();
                let rest = rest.after(&kept[common..])?.or(&sequence.parts[common..])?.known_outside(outside);
                Self::Sequence { element: *element, kept: kept[..common].to_vec(), rest }
            }
            (Self::Optional(_), _) | (_, Held::Optional(_)) => {
                let own = if let Self::Optional(content) = self { content.as_deref() } else { Some(self) };
                let content = match (own, content_of(value)) {
                    (Some(own), Some(content)) => Some(own.widened(content, outside)?),
                    (Some(own), None) => Some(own.detached(outside)?),
                    (None, content) => {
                        content.map(|content| Self::of(content).detached(outside)).transpose()?
                    }
                };
                Self::Optional(content.map(Box::new))
            }
            _ => return Err(invalid!("it is both a tensor and a sequence")),
        })
    }

    /// The passage that relies on nothing from inside the region.
    fn detached(&self, outside: u32) -> Result<Self> {
        Ok(match self {
            Self::Tensor(ty) => Self::Tensor(ty.known_outside(outside)),
            Self::Sequence { element, kept, rest } => {
                let rest = rest.after(kept)?.known_outside(outside);
                Self::Sequence { element: *element, kept: Vec::new(), rest }
            }
            Self::Optional(_) => return Err(invalid!("an optional holds an optional")),
        })
    }

    /// Of the tensors that pass.
    pub fn types(&self) -> Vec<Carried> {
        match self {
            Self::Tensor(ty) => vec![ty.clone()],
            Self::Sequence { rest: Rest::Items(items), .. } => items.clone(),
            Self::Sequence { rest: Rest::Run(item), .. } => Run::types(item).into(),
            Self::Optional(None) => Vec::new(),
            Self::Optional(Some(content)) => [vec![Carried::sizes(1)], content.types()].concat(),
        }
    }

    /// The tensors for a value that this passage admits.
    pub fn send(&self, b: &TensorBuilder, value: &Held) -> Result<Vec<Tensor>> {
        match self {
            Self::Tensor(_) => Ok(vec![value.tensor("a result")?.clone()]),
            Self::Sequence { kept, rest, .. } => {
                let misfit = || bug!("a sequence differs from the one that was inferred");
                let parts = value.sequence("a result")?.parts.strip_prefix(&kept[..]).ok_or_else(misfit)?;
                match rest {
                    Rest::Items(_) => {
                        parts.iter().map(|part| part.as_item().cloned().ok_or_else(misfit)).collect()
                    }
                    Rest::Run(item) => Run::pack(b, parts, item).map(|run| vec![run.data, run.table]),
                }
            }
            Self::Optional(None) => Ok(Vec::new()),
            Self::Optional(Some(passage)) => {
                let flag =
                    if let Held::Optional(optional) = value { optional.is_present.clone() } else { Dim::ONE };
                let content = match content_of(value) {
                    Some(content) => passage.send(b, content)?,
                    None => passage.types().iter().map(|ty| b.zeros(ty)).try_collect()?,
                };
                Ok([vec![Tensor::from_sizes(&[flag])], content].concat())
            }
        }
    }

    /// The other end of `send`.
    pub fn receive(&self, b: &TensorBuilder, tensors: &[Tensor]) -> Result<Held> {
        Ok(match self {
            Self::Tensor(_) => Held::Tensor(tensors[0].clone()),
            Self::Sequence { element, kept, rest } => {
                let rest = match rest {
                    Rest::Items(_) => tensors.iter().cloned().map(Part::Item).collect(),
                    Rest::Run(item) => vec![Run::new(item, &tensors[0], &tensors[1]).into()],
                };
                Held::Sequence(Sequence { element: *element, parts: [kept.clone(), rest].concat() })
            }
            Self::Optional(None) => Held::ABSENT,
            Self::Optional(Some(content)) => Held::Optional(Optional {
                is_present: b.integer("a flag", &tensors[0])?.clamped(0, 1),
                content: Some(Box::new(content.receive(b, &tensors[1..])?)),
            }),
        })
    }

    /// Any value that this passage admits, for inference.
    pub fn any_value(&self, b: &TensorBuilder) -> Result<Held> {
        self.receive(b, &self.types().iter().map(|ty| b.receive(ty, None)).collect_vec())
    }
}

/// What an optional holds. Any other value stands for an optional that holds it.
fn content_of(value: &Held) -> Option<&Held> {
    if let Held::Optional(optional) = value { optional.content.as_deref() } else { Some(value) }
}
