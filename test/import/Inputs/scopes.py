"""Checks --node-names=scopes on the models that scopes/record.py exported."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx

FOLDER, TRANSFORMER = map(Path, sys.argv[1:])
MODULES, LLAMA = FOLDER / "modules.onnx", FOLDER / "llama.onnx"
SCOPES, NNPA, KEY = "--node-names=scopes", "--maccel=NNPA", "pkg.torch.onnx.name_scopes"


def stickler(*words):
    outcome = subprocess.run(["stickler", *map(str, words)], capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stderr
    return outcome


def explain(model, *flags):
    outcome = stickler("explain", "--json", model, *flags)
    return json.loads(outcome.stdout), outcome.stderr


def names(model, *flags):
    return [node["name"] for node in explain(model, *flags)[0]["nodes"]]


def older(model):
    return model.with_suffix(".txt").read_text().splitlines()


def quantized(model, *flags):
    return [node["name"] for node in explain(model, NNPA, *flags)[0]["nodes"] if node["quantized"]]


def edited(edit):
    model = onnx.load(MODULES)
    for node in model.graph.node:
        edit(node)
    onnx.save(model, "edited.onnx")
    return "edited.onnx"


def config(path, *matches, options=()):
    rules = [{"pattern": {"match": match, "rewrite": {"quantize": True}}} for match in matches]
    Path(path).write_text(json.dumps({"compile_options": options, "nnpa_ops_config": rules}))
    return f"--config-file={path}"


def test_names_are_the_older_exporters():
    assert names(MODULES, SCOPES) == older(MODULES)
    assert names(MODULES) == [node.name for node in onnx.load(MODULES).graph.node]
    # The exporters spell the rest of a transformer in different ops.
    weighty = ("/MatMul", "/MatMul_1", "/Softmax", "/Sigmoid", "/ReduceMean")
    found, expected = names(LLAMA, SCOPES), older(LLAMA)
    in_layers = [name for name in expected if name.endswith(weighty) and "rotary" not in name]
    assert len(in_layers) > 20
    assert [name for name in found if name.endswith(weighty) and "rotary" not in name] == in_layers


def test_nodes_without_scopes_take_their_parameters_or_their_readers():
    def strip(node):
        if "layers.1.mlp.0.bias" in node.input or node.name.startswith("node_MatMul"):
            del node.metadata_props[:]

    assert names(edited(strip), SCOPES) == older(MODULES)


def test_unreadable_scopes_count_as_none():
    for text in ["", "[", "['', 'a", "[1, 2]", "['a\\", "[]", "['only']", f"['', '{'a' * 5000}', 'neg']"]:

        def damage(node, text=text):
            if node.op_type == "Neg":
                onnx.helper.set_metadata_props(node, {KEY: text})

        assert names(edited(damage), SCOPES) == [*older(MODULES)[:-1], "/shared_1/Neg"], text


def test_a_model_without_scopes_gets_a_warning_unless_its_names_are_paths():
    bare = edited(lambda node: node.ClearField("metadata_props"))
    assert "warning: --node-names=scopes has no effect" in explain(bare, SCOPES)[1]
    assert names(bare, SCOPES) == names(MODULES)
    stickler("--EmitONNXBasic", MODULES, SCOPES, "-o", "named")
    assert names("named.onnx.mlir") == older(MODULES)
    assert "warning" not in explain("named.onnx.mlir", SCOPES)[1]


def test_the_specifications_config_applies():
    chosen = ("q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "lm_head")
    expected = [name for name in older(LLAMA) if name.endswith(tuple(f"{kind}/MatMul" for kind in chosen))]
    assert len(expected) == 13
    assert quantized(LLAMA, f"--config-file={TRANSFORMER}", SCOPES, "--strict-config") == expected
    assert quantized(LLAMA, f"--config-file={TRANSFORMER}") == []


def test_a_dead_rule_suggests_the_flag_only_if_that_would_help():
    def warnings(match, *flags):
        return explain(MODULES, NNPA, config("dead.json", match), *flags)[1]

    for name in ["/shared/MatMul", "/sh.*"]:
        rule = {"node_type": "onnx.MatMul", "onnx_node_name": name}
        assert 'it would with --node-names=scopes, which renames "node_' in warnings(rule)
        assert "warning" not in warnings(rule, SCOPES)
        for wrong in [
            {"node_type": "onnx.Relu"},
            {"inputs": {"0": {"rank": "2"}}},
            {"onnx_node_name": "/no"},
        ]:
            text = warnings(rule | wrong)
            assert "rule matches no node" in text and "--node-names" not in text, text


def test_configs_carry_the_flag():
    rule = {"node_type": "onnx.MatMul", "onnx_node_name": "/shared/MatMul"}
    for flags in [[config("a.json", rule), SCOPES], [config("b.json", rule, options=[SCOPES])]]:
        assert quantized(MODULES, *flags, "--save-config-file=saved.json") == ["/shared/MatMul"]
        assert json.loads(Path("saved.json").read_text())["compile_options"] == [SCOPES]
        assert quantized(MODULES, "--config-file=saved.json", "--strict-config") == ["/shared/MatMul"]
    report, _ = explain(MODULES, NNPA, "--against=b.json")
    assert [node["op"] for node in report["nodes"]] == ["onnx.MatMul"]
    assert report["against"]["only_here"] == report["against"]["only_there"] == []


def test_samples_reach_the_renamed_products():
    np.save("x.npy", np.linspace(-9, 9, 12, dtype=np.float32).reshape(1, 1, 3, 4))
    flags = [MODULES, NNPA, "--nnpa-quant-dynamic", "--EmitONNXIR", "--printIR"]
    plain, scoped = (stickler(*flags, "--nnpa-quant-samples=x.npy", *more).stdout for more in [[], [SCOPES]])
    assert plain.count("smooth") == scoped.count("smooth") > 0


def test_verify_and_tune_use_the_names():
    np.save("x.npy", np.linspace(-1, 1, 12, dtype=np.float32).reshape(1, 1, 3, 4))
    flags = [MODULES, NNPA, SCOPES, "--input=x.npy"]
    assert '"/shared/MatMul"' in stickler("verify", *flags, "--json").stdout
    stickler("tune", *flags, "--min-cosine=0.9", "--save-config-file=tuned.json")
    assert names(MODULES, "--config-file=tuned.json", "--strict-config") == older(MODULES)


for name, test in list(globals().items()):
    if name.startswith("test_"):
        test()
