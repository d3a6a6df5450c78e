//! Uses Stickler from another crate. usage: embed BASE

use std::error::Error;

use stickler::melior::ir::Module;
use stickler::melior::pass::PassManager;
use stickler::melior::{Context, utility};
use stickler::{Compiler, Config};

const MODEL: &str = include_str!("../../perceptron.mlir");
const CONFIG: &str = include_str!("../../perceptron.json");

fn main() -> Result<(), Box<dyn Error>> {
    let base = std::env::args_os().nth(1).ok_or("usage: embed BASE")?;
    let context = Context::new();
    stickler::register(&context);
    let mut module = Module::parse(&context, MODEL).ok_or("the model does not parse")?;

    let compiler = Compiler::default().with_config(Config::parse("perceptron.json", CONFIG)?);
    for node in compiler.place_module(&mut module)? {
        println!("{} ({}) runs on {:?}: {}", node.name, node.op, node.device, node.reason);
    }
    println!("wrote {}", compiler.compile_module(&module, base)?.display());

    // The passes also work in a pipeline of your own.
    let manager = PassManager::new(&context);
    utility::parse_pass_pipeline(manager.as_operation_pass_manager(), "builtin.module(partition-by-device)")?;
    manager.run(&mut module)?;
    println!("{}", module.as_operation());
    Ok(())
}
