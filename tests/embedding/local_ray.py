"""A Ray of one's own, which talks to nothing but loopback."""

import os
import tempfile
from contextlib import contextmanager
from unittest import mock

ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On any system, this binds Ray to loopback.
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
}


@contextmanager
def local_ray(**options):
    """Ray reads `ENVIRONMENT` when it is imported, so enter this first."""
    with mock.patch.dict(os.environ, ENVIRONMENT), tempfile.TemporaryDirectory() as folder:
        import ray

        assert ray._private.services.get_node_ip_address() == "127.0.0.1"
        # With the dashboard and usage statistics off, Ray would still start a process for them,
        # which asks the clouds' metadata addresses where it is running.
        with mock.patch("ray._private.node.Node.start_api_server"):
            ray.init(
                address="local",
                num_cpus=2,
                num_gpus=0,
                resources={"TPU": 0},
                include_dashboard=False,
                object_store_memory=200_000_000,
                _temp_dir=folder,
                **options,
            )
        try:
            yield ray
        finally:
            ray.shutdown()
