"""A Ray cluster on this machine alone, which asks nothing of any other."""

import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Ray reads these on import. Despite its name, the first keeps it to the loopback address on Linux too.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray

# Room for the library and the rows. Ray would reserve 30% of the machine's memory.
OBJECT_STORE_BYTES = 1 << 30


@contextmanager
def local_cluster(workers: int) -> Iterator[None]:
    # A socket's path has at most 107 bytes, and Ray adds some 70, so TMPDIR may be too long.
    with tempfile.TemporaryDirectory(prefix="ray-", dir="/tmp", ignore_cleanup_errors=True) as folder:
        # Even without usage statistics, Ray asks the clouds' metadata servers where it is, unless its home
        # has this file. So its processes get a home of their own, and still find the user's packages.
        Path(folder, "ray_bootstrap_config.yaml").write_text("{}")
        home = os.path.expanduser("~")
        os.environ.update(HOME=folder, PYTHONUSERBASE=site.getuserbase())
        try:
            ray.init(
                address="local",
                num_cpus=workers,
                # Ray would ask a metadata server about any TPU that it finds.
                resources={"TPU": 0},
                include_dashboard=False,
                object_store_memory=OBJECT_STORE_BYTES,
                _temp_dir=folder,
            )
            yield
        finally:
            ray.shutdown()
            os.environ["HOME"] = home
