use std::sync::{Arc, Barrier, Mutex};

use melior::ir::Module;
use melior::ir::operation::OperationLike;

use crate::{Compiler, Config, Device, ErrorKind, register};

const MODEL: &str = include_str!("../../examples/perceptron.mlir");

fn context() -> melior::Context {
    let context = melior::Context::new();
    register(&context);
    context
}

fn pinning(name: &str) -> Compiler {
    let json = serde_json::json!({ "nnpa_ops_config": [{ "pattern": {
        "match": { "node_type": "onnx.*", "onnx_node_name": name },
        "rewrite": { "device": "cpu" },
    }}]});
    let config = Config::parse("pins.json", json.to_string()).unwrap();
    Compiler::new(["--maccel=NNPA"]).unwrap().with_config(config)
}

#[test]
fn threads_keep_their_own_configs() {
    let start = Barrier::new(2);
    std::thread::scope(|scope| {
        for pinned in ["hidden", "output"] {
            let start = &start;
            scope.spawn(move || {
                let (context, compiler) = (context(), pinning(pinned));
                start.wait();
                for _ in 0..20 {
                    let mut module = Module::parse(&context, MODEL).unwrap();
                    let decisions = compiler.place_module(&mut module).unwrap();
                    let on_cpu = decisions.iter().filter(|node| node.device == Device::Cpu);
                    assert_eq!(
                        on_cpu.map(|node| (&*node.name, node.rule)).collect::<Vec<_>>(),
                        [(pinned, Some(0))]
                    );
                    assert_eq!(module.as_operation().to_string().matches("device = \"cpu\"").count(), 1);
                }
            });
        }
    });
}

#[test]
fn compiling_leaves_the_callers_module_alone() {
    let (context, folder) = (context(), tempfile::tempdir().unwrap());
    let module = Module::parse(&context, MODEL).unwrap();
    let before = module.as_operation().to_string();
    let library = pinning("hidden").compile_module(&module, folder.path().join("model")).unwrap();
    assert!(std::fs::read(library).unwrap().starts_with(b"\x7fELF"));
    assert_eq!(module.as_operation().to_string(), before);
    assert!(module.as_operation().verify());
}

#[test]
fn warnings_reach_the_handler() {
    let seen = Arc::new(Mutex::new(String::new()));
    let sink = Arc::clone(&seen);
    let compiler = pinning("hiden").on_warning(move |warning| sink.lock().unwrap().push_str(warning));
    compiler.place_file("examples/perceptron.mlir").unwrap();
    assert!(seen.lock().unwrap().starts_with("pins.json:1:"));
}

#[test]
fn errors_say_whose_fault_they_are() {
    assert_eq!(Config::parse("c.json", "{").unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Compiler::new(["--EmitZHighIR"]).err().unwrap().kind(), ErrorKind::Unsupported);
    let (context, folder) = (context(), tempfile::tempdir().unwrap());
    let module = Module::parse(&context, &MODEL.replace("onnx.Relu", "onnx.Unheard")).unwrap();
    let error = Compiler::default().compile_module(&module, folder.path().join("model")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains("Unheard"), "{error}");
}

#[test]
fn registering_twice_is_harmless() {
    let context = context();
    register(&context);
    assert!(Module::parse(&context, MODEL).is_some());
}

#[test]
fn a_further_device_must_be_declared() {
    let rules = include_str!("../../examples/device/tpu.json");
    assert!(Config::parse("tpu.json", rules).is_err());
    let compiler =
        Compiler::default().with_config(Config::parse_with_devices("tpu.json", rules, &["TPU"]).unwrap());
    let relu = &compiler.place_file("examples/perceptron.mlir").unwrap()[1];
    assert_eq!((relu.device, relu.device_name.as_str()), (Device::Own, "tpu"));
}
