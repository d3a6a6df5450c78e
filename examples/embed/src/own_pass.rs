//! Lowers the functions of a new device with a pass of one's own, and the rest with Stickler's.
//! usage: own-pass BASE

use std::error::Error;

use stickler::melior::ir::attribute::StringAttribute;
use stickler::melior::ir::operation::{OperationBuilder, OperationLike, WalkOrder, WalkResult};
use stickler::melior::ir::r#type::TypeId;
use stickler::melior::ir::{Module, OperationRef, ValueLike};
use stickler::melior::pass::{ExternalPass, PassManager, create_external};
use stickler::melior::{Context, IrRewriter, utility};
use stickler::{Compiler, Config};

const MODEL: &str = include_str!("../../perceptron.mlir");
const CONFIG: &str = include_str!("../../device/tpu.json");

static PASS_ID: u64 = 0;

/// This device computes a Relu as `max(x, x - x)`. A real one would have a dialect, or a library to call.
fn lower_relu(relu: OperationRef<'_, '_>) -> Result<(), Box<dyn Error>> {
    let (rewriter, x) = (IrRewriter::from_op(relu), relu.operand(0)?);
    let rewriter = rewriter.as_rewriter_base();
    let with_x = |name, other| {
        OperationBuilder::new(name, relu.location())
            .add_operands(&[x, other])
            .add_results(&[x.r#type()])
            .build()
    };
    let zeros = rewriter.insert(with_x("arith.subf", x)?).result(0)?;
    rewriter.replace_op_with_operation(relu, rewriter.insert(with_x("arith.maximumf", zeros.into())?));
    Ok(())
}

fn lower_tpu_functions(module: OperationRef<'_, '_>, pass: ExternalPass<'_>) {
    module.walk(WalkOrder::PostOrder, |op| {
        let device = op.parent_operation().and_then(|function| function.attribute("device").ok());
        let is_ours = device
            .and_then(|name| StringAttribute::try_from(name).ok())
            .is_some_and(|name| name.value() == "tpu");
        if is_ours && op.name().as_string_ref().as_str() == Ok("onnx.Relu") && lower_relu(op).is_err() {
            pass.signal_failure();
        }
        WalkResult::Advance
    });
}

fn main() -> Result<(), Box<dyn Error>> {
    let base = std::env::args_os().nth(1).ok_or("usage: own-pass BASE")?;
    let context = Context::new();
    stickler::register(&context);
    let mut module = Module::parse(&context, MODEL).ok_or("the model does not parse")?;

    let config = Config::parse_with_devices("tpu.json", CONFIG, &["tpu"])?;
    Compiler::new(["--maccel=NNPA"])?.with_config(config).place_module(&mut module)?;

    let manager = PassManager::new(&context);
    let ours = "builtin.module(partition-by-device,convert-onnx-to-nnpa)";
    utility::parse_pass_pipeline(manager.as_operation_pass_manager(), ours)?;
    manager.add_pass(create_external(
        lower_tpu_functions,
        TypeId::create(&PASS_ID),
        "LowerTpu",
        "lower-tpu",
        "",
        "",
        &[],
    ));
    manager.run(&mut module)?;
    println!("{}", module.as_operation());

    Compiler::default().compile_module(&module, base)?;
    Ok(())
}
