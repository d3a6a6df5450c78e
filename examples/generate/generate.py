"""Continues a text with a decoder that is compiled with --kv-cache, always by the likeliest token."""

import argparse
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import stickler


def greedy_tokens(session: stickler.InferenceSession, prompt: Sequence[int]) -> Iterator[int]:
    """The first call takes the whole prompt, and each later one only the last token."""
    sequence, tokens = session.new_sequence(), list(prompt)
    while True:
        start, end = sequence.length, sequence.length + len(tokens)
        known = {
            "input_ids": np.array([tokens]),
            "attention_mask": np.ones((1, end)),
            "position_ids": np.arange(start, end)[None],
        }
        feed = {tensor.name: known[tensor.name].astype(tensor.dtype) for tensor in session.get_inputs()}
        (logits,) = sequence.run(["logits"], feed)
        tokens = [int(logits[0, -1].argmax())]
        yield tokens[0]


def main() -> None:
    from tokenizers import Tokenizer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a .onnx file, or the library that --kv-cache made of one")
    parser.add_argument("tokenizer", help="the model's tokenizer.json")
    parser.add_argument("prompt")
    parser.add_argument("--tokens", type=int, default=50, help="the most to add")
    options = parser.parse_args()

    tokenizer = Tokenizer.from_file(options.tokenizer).compile()
    prompt = tokenizer.encode(options.prompt).ids
    if not prompt:
        parser.error("the prompt is empty")
    flags = [] if options.model.suffix == ".so" else ["--kv-cache"]
    session = stickler.InferenceSession(options.model, flags=flags)

    # A special token, such as the end of a turn, ends the text.
    special = {number for number, token in tokenizer.added_tokens.items() if token.special}
    tokens = itertools.takewhile(lambda token: token not in special, greedy_tokens(session, prompt))
    print(tokenizer.decode([*prompt, *itertools.islice(tokens, options.tokens)]))


if __name__ == "__main__":
    main()
