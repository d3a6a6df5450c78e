//! What the fuzz targets run. This is part of the library, which keeps its parts private.
//!
//! Any input may be refused. None may panic, or give an error that is Stickler's own fault.

use std::cell::RefCell;
use std::path::Path;

use crate::config::{Config, Decision, NodeView, TensorView};
use crate::error::{Fault, Result, bug};
use crate::ffi::Session;
use crate::import::{import_bytes, refuse_unsupported};
use crate::nvdla::{Settings, Sidecar};
use crate::ops::Shapes;
use crate::passes::simplify::{KeptWeights, simplify};
use crate::passes::{DIALECTS, onnx_to_linalg};

/// A session is slow to start, but keeps every attribute that it has seen.
const INPUTS_PER_SESSION: usize = 500;

/// Imports a model, plans its sidecar and lowers it to loops.
pub fn import(bytes: &[u8]) {
    thread_local!(static SESSION: RefCell<(Session<'static>, usize)> = RefCell::new((Session::new(DIALECTS), 0)));
    SESSION.with_borrow_mut(|(session, uses)| {
        *uses += 1;
        if *uses % INPUTS_PER_SESSION == 0 {
            *session = Session::new(DIALECTS);
        }
        if let Err(error) = read_model(session, bytes) {
            assert!(error.fault != Fault::Bug, "{error}");
        }
    });
}

fn read_model(session: &Session, bytes: &[u8]) -> Result<()> {
    // No folder holds this path, so no external data is ever read.
    let mut module = import_bytes(session, bytes.to_vec().into(), Path::new("/dev/null/model.onnx"))?;
    session.verify(&module)?;
    module.with_op(|module| {
        let simplified = simplify(module, KeptWeights::None)?;
        if !module.is_valid() {
            return Err(bug!("simplifying made invalid IR"));
        }
        Sidecar::plan(module, &Shapes::infer(module)?, Settings::default(), &|_| None)?;
        refuse_unsupported(module, &simplified.unsupported)?;
        onnx_to_linalg::lower(module, &|_, _| Ok(false))
    })?;
    session.verify(&module)
}

/// Parses a config and matches it. Saved and loaded again, it must decide the same.
pub fn config(bytes: &[u8]) {
    let nodes =
        [node("onnx.MatMul", "/layer.0/q/MatMul"), node("onnx.Relu", "größe[0]"), node("onnx.Add", "")];
    let config = match Config::parse("config.json", bytes) {
        Ok(config) => config,
        Err(diagnostic) => return assert!(diagnostic.to_string().contains("config.json")),
    };
    let Ok(matches) = config.match_nodes(&nodes) else { return };
    for warning in matches.warnings(&["folded".to_owned()]) {
        assert!(warning.to_string().contains("config.json"));
    }

    let decide = |(position, node)| Decision { node, rewrite: matches.rewrite(position) };
    let decisions: Vec<_> = nodes.iter().enumerate().map(decide).collect();
    let text = config.to_saved_json(&decisions).expect("the nodes have distinct names");
    let saved = Config::parse("saved.json", text).expect("a saved config loads");
    assert!(saved.compile_options().eq(config.compile_options()));
    let again = saved.match_nodes(&nodes).expect("a saved config matches quickly");
    assert!((0..nodes.len()).all(|position| again.rewrite(position) == matches.rewrite(position)));
}

fn node(op: &str, name: &str) -> NodeView {
    let tensor =
        |dims: Option<&[i64]>| Some(TensorView { element_type: "f32".into(), dims: dims.map(Vec::from) });
    NodeView {
        op: op.to_owned(),
        standard_op: None,
        scope_name: None,
        name: Some(name.to_owned()),
        inputs: vec![tensor(Some(&[TensorView::DYNAMIC, 128, 768])), tensor(None), None],
        outputs: vec![tensor(Some(&[]))],
    }
}
