"""ONNX Runtime's execution providers. Flags and rules choose the devices here, so there is only the CPU's."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._errors import warn

CPU_PROVIDER = "CPUExecutionProvider"

Providers = Sequence[str | tuple[str, Mapping[Any, Any]]]
ProviderOptions = Sequence[Mapping[Any, Any]]


def get_available_providers() -> list[str]:
    return [CPU_PROVIDER]


def get_device() -> str:
    return "CPU"


def check_providers(providers: Providers | None, options: ProviderOptions | None) -> None:
    """As in ONNX Runtime, one that is not available gets a warning, and the CPU stands in."""
    if providers is None:
        return
    if isinstance(providers, str) or not isinstance(providers, Sequence):
        raise ValueError(f"providers is {providers!r}, expected a list")
    if options is not None:
        if not isinstance(options, Sequence) or len(options) != len(providers):
            raise ValueError("provider_options must be a list with a dict for each provider")
        names = [_name(pair) for pair in zip(providers, options, strict=True)]
    else:
        names = [_name(provider) for provider in providers]
    for name in dict.fromkeys(names):
        if name != CPU_PROVIDER:
            warn(f"the provider {name!r} is not available, so {CPU_PROVIDER!r} stands in")


def _name(provider: object) -> str:
    match provider:
        case str(name) | tuple((str(name), {})):
            return name
    raise ValueError(f"a provider is {provider!r}, expected a name, or a name with a dict of options")
