"""`stickler verify` and `stickler tune`, on arrays."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._compiler import Config, Model, Request
from ._errors import AccuracyError, warn_all
from ._samples import Samples, write_samples

SAMPLE_FILE = re.compile(r"(?:inputs/)?(samples\[\d+\])\.np[yz]")


def verify(
    model: Model,
    samples: Samples,
    *,
    config: Config | None = None,
    flags: Sequence[str] = (),
    min_cosine: float | None = None,
    min_top1: float | None = None,
    max_kl: float | None = None,
    max_error: float | None = None,
    outputs: str | None = None,
) -> dict[str, Any]:
    """Measures the error that a placement causes, and returns what `stickler verify --json` prints.

    `samples` is one feed of arrays, or many. An output past a bound raises `AccuracyError`.
    """
    bounds = _flags(
        min_cosine=min_cosine, min_top1=min_top1, max_kl=max_kl, max_error=max_error, outputs=outputs
    )
    return _measure("verify", Request.of(model, config, flags), samples, bounds)


def tune(
    model: Model,
    samples: Samples,
    *,
    config: Config | None = None,
    flags: Sequence[str] = (),
    min_cosine: float | None = None,
    min_top1: float | None = None,
    max_kl: float | None = None,
    outputs: str | None = None,
) -> dict[str, Any]:
    """Finds the fastest config within the bounds. Returns what `stickler tune --json` prints, and `"config"`.

    If the given rules leave a bound out of reach, it raises `AccuracyError` with the most exact config.
    """
    if min_cosine is None and min_top1 is None and max_kl is None:
        raise TypeError("tune needs a bound: min_cosine, min_top1 or max_kl")
    request = Request.of(model, config, flags)
    if any(re.match("--?save-config-file", flag) for flag in request.flags):
        raise TypeError("tune takes no --save-config-file; its result has the config, under 'config'")
    bounds = _flags(min_cosine=min_cosine, min_top1=min_top1, max_kl=max_kl, outputs=outputs)
    return _measure("tune", request, samples, bounds)


def _flags(**values: object) -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in values.items() if value is not None]


def _measure(command: str, request: Request, samples: Samples, bounds: list[str]) -> dict[str, Any]:
    with request.staged() as staged:
        tuned = staged.folder / "tuned.json"
        inputs = [f"--input={path}" for path in write_samples(samples, staged.folder / "inputs")]
        saving = [f"--save-config-file={tuned}"] if command == "tune" else []
        outcome = staged.call(command, "--json", *bounds, *saving, *inputs)
        outcome = outcome._replace(errors=SAMPLE_FILE.sub(r"\1", outcome.errors))
        # Both commands print their report before they fail on a bound, and print none if they fail earlier.
        if outcome.status != 1 or not outcome.output.rstrip().endswith("}"):
            outcome.checked()
        report: dict[str, Any] = json.loads(outcome.output, object_hook=_naming_samples)
        if saving:
            report["config"] = json.loads(tuned.read_bytes())
    warn_all(outcome.warnings)
    if outcome.status != 0:
        error = AccuracyError("\n".join(outcome.messages("error")).replace("tuned.json", "report['config']"))
        error.report = report
        raise error
    return report


def _naming_samples(entry: dict[str, Any]) -> dict[str, Any]:
    if isinstance(path := entry.get("worst_sample"), str):
        entry["worst_sample"] = Path(path).stem
    return entry
