use std::path::Path;

use super::{AttributeKind, Block, Module, Op, OpParts, Session, Value};
use crate::error::{Error, invalid};

const NESTED: &str = r#"
func.func @f(%flag: i1, %x: f32) -> f32 {
  %negated = arith.negf %x : f32
  scf.if %flag {
    %inner = arith.addf %negated, %x : f32
  }
  return %x : f32
}"#;

fn parse<'s>(session: &'s Session<'_>, folder: &Path, text: impl AsRef<[u8]>) -> Result<Module<'s>, Error> {
    let path = folder.join("model.mlir");
    std::fs::write(&path, text).unwrap();
    session.parse_file(&path)
}

/// Runs `work` on the parsed text, and says whether the module is then valid.
fn is_valid_after(text: &str, work: impl FnOnce(Op) + Send) -> bool {
    let (session, folder) = (Session::new(&[]), tempfile::tempdir().unwrap());
    let mut module = parse(&session, folder.path(), text).unwrap();
    module.with_op(work);
    session.verify(&module).is_ok()
}

fn find(module: Op, name: &str) -> Op {
    module.descendants().into_iter().find(|op| op.name() == name).unwrap()
}

#[test]
fn a_list_may_hold_erased_ops() {
    assert!(is_valid_after(NESTED, |module| {
        let [negation, branch, sum] = ["arith.negf", "scf.if", "arith.addf"].map(|name| find(module, name));
        branch.erase();
        assert!(!negation.is_used());
        // Had the ops been freed, these would take their memory.
        let body = find(module, "func.func").body().unwrap();
        let copies: Vec<_> = (0..100).map(|_| negation.copy()).collect();
        copies.iter().for_each(|&copy| body.insert_before(negation, copy));
        assert!(!copies.contains(&sum));
        assert_eq!([branch.name(), sum.name()], ["scf.if", "arith.addf"]);
        assert_eq!(sum.operands(), []);
        assert_eq!(branch.parent(), None);
        assert!(!module.descendants().contains(&sum));
        sum.erase();
        branch.erase();
    }));
}

#[test]
fn a_use_of_an_erased_op_is_left_for_the_verifier() {
    assert!(!is_valid_after(NESTED, |module| {
        let sum = find(module, "arith.addf");
        sum.erase();
        find(module, "func.return").set_operands(&[sum.result()]);
    }));
}

#[test]
#[should_panic(expected = "arith.negf is erased while in use")]
fn an_op_in_use_is_not_erased() {
    is_valid_after(NESTED, |module| find(module, "arith.negf").erase());
}

#[test]
#[should_panic(expected = "a top module belongs to its owner")]
fn the_module_is_not_erased() {
    is_valid_after("", Op::erase);
}

#[test]
#[should_panic(expected = "a block is given to two ops")]
fn a_block_has_one_owner() {
    is_valid_after(NESTED, |module| {
        let parts = OpParts { regions: &[find(module, "scf.if").body()], ..OpParts::default() };
        Op::new("scf.execute_region", module.location(), &parts);
    });
}

/// `with_ir` relies on this. For a type that is `Send`, both impls apply and the call does not compile.
#[test]
fn no_handle_is_send() {
    trait UnlessSend<Impl> {
        fn check() {}
    }
    impl<T> UnlessSend<()> for T {}
    impl<T: Send> UnlessSend<u8> for T {}
    macro_rules! check {
        ($($handle:ty),*) => { $(<$handle as UnlessSend<_>>::check(); <&$handle as UnlessSend<_>>::check();)* };
    }
    check!(Op, Block, Value, super::Type, super::Attribute, super::Location, super::Context);
    check!(Session<'_>, Module<'_>);
}

#[test]
fn an_error_keeps_its_location_after_the_context_ends() {
    let text = r#"func.func private @f() loc("node"(fused[callsite("a.py":3:5 at "b.py":1:1), "c.py":1:1]))"#;
    let mut error = invalid!("wrong");
    is_valid_after(text, |module| error = error.clone().at(find(module, "func.func").location()));
    let saved = error.location.unwrap();
    assert_eq!(saved.prefix(), "a.py:3:5: ");
    is_valid_after("", |module| {
        let restored = module.context().restore(&saved);
        assert_eq!((restored.name().as_deref(), restored.prefix().as_str()), (Some("node"), "a.py:3:5: "));
    });
}

#[test]
fn any_string_is_read_whole() {
    let text = r#"module attributes {t.empty = "", t.nul = "a\00", t.latin = "\E9", t.symbol = @"\E9"} {}"#;
    is_valid_after(text, |module| {
        let kind = |name| module.attribute(name).unwrap().kind();
        assert_eq!(kind("t.empty"), AttributeKind::Text(String::new()));
        assert_eq!(kind("t.nul"), AttributeKind::Text("a\0".into()));
        assert_eq!(kind("t.latin"), AttributeKind::Text("\u{FFFD}".into()));
        assert_eq!(kind("t.symbol"), AttributeKind::Symbol("\u{FFFD}".into()));
    });
}

#[test]
fn a_diagnostic_need_not_be_utf8() {
    let (session, folder) = (Session::new(&[]), tempfile::tempdir().unwrap());
    let error = parse(&session, folder.path(), r#""func.\E9"() : () -> ()"#).err().unwrap();
    assert!(error.message.contains("model.mlir:1:") && error.message.contains('\u{FFFD}'), "{error}");
}

/// The stored library takes one `tensor<?x4xf32>`.
#[cfg(target_arch = "x86_64")]
#[test]
fn a_model_is_given_no_array_of_the_wrong_length() {
    const FLOAT: i64 = 1;
    let model = super::CompiledModel::load(Path::new("test/released/Inputs/1/perceptron.so")).unwrap();
    let run = |rows, bytes| {
        let input = super::Array { onnx_type: FLOAT, shape: vec![rows, 4], data: vec![0; bytes] };
        model.run(&[input]).map(|outputs| outputs.to_arrays().remove(0).shape).map_err(|error| error.message)
    };
    assert_eq!(run(3, 48), Ok(vec![3, 2]));
    assert!(run(3, 44).unwrap_err().starts_with("input 0 has 44 bytes, expected 48"));
    assert!(run(3, 52).unwrap_err().starts_with("input 0 has 52 bytes, expected 48"));
    for rows in [-1, 1 << 62] {
        assert!(run(rows, 0).unwrap_err().ends_with("negative or too large"));
    }
}
