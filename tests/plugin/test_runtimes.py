"""The two ways to run the plugin besides stdio, each against a stand-in on loopback."""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager

from scripts.plugin.package import ROOT

REQUEST = {
    "session_id": "one",
    "event": "request",
    "data": {
        **{"type": "tool", "action": "invoke_tool", "provider": "seamcut", "tool": "chunk"},
        **{"user_id": "user", "credentials": {}, "tool_parameters": {"input_text": "Hello."}},
    },
}


@contextmanager
def running(python, folder, **env):
    with subprocess.Popen([python, "-m", "main"], cwd=folder, env=os.environ | env) as process:
        try:
            yield
        finally:
            process.kill()


def first_value(lines):
    events = (json.loads(line) for line in lines if line.strip())
    reply = next(event for event in events if event.get("event") == "session")
    return reply["data"]["data"]["message"]["variable_value"]


def test_remote_debugging_by_the_example_env_file(unpacked, plugin_python, tmp_path):
    folder = shutil.copytree(unpacked, tmp_path / "plugin")
    with socket.create_server(("127.0.0.1", 0)) as daemon:
        daemon.settimeout(60)
        example = (ROOT / ".env.example").read_text(encoding="utf-8")
        filled = example.replace("localhost:5003", f"127.0.0.1:{daemon.getsockname()[1]}")
        assert filled != example
        (folder / ".env").write_text(filled.replace("_KEY=", "_KEY=sesame"), encoding="utf-8")
        with running(plugin_python, folder), daemon.accept()[0] as link:
            link.settimeout(60)
            with link.makefile("rb") as lines:
                assert json.loads(next(lines))["data"] == {"key": "sesame"}
                assert any(b'"heartbeat"' in line for line in lines)
                link.sendall(json.dumps(REQUEST).encode() + b"\n")
                assert first_value(lines) == ["Hello."]


def test_serverless_as_the_marketplace_and_dify_cloud_start_it(unpacked, plugin_python):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = {"SERVERLESS_HOST": "127.0.0.1", "SERVERLESS_PORT": str(port)}
    with running(plugin_python, unpacked, INSTALL_METHOD="serverless", **env):
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        body, headers = json.dumps(REQUEST).encode(), {"Content-Type": "application/json"}
        request = urllib.request.Request(f"http://127.0.0.1:{port}/invoke", body, headers)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as lines:
            assert first_value(lines) == ["Hello."]
