"""The cache against a real S3 server, SeaweedFS, on loopback."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress

import pytest

from snapindex.query import cache
from snapindex.store.remote import without_secrets
from snapindex.workspace.checkouts import Checkouts
from tests.states import REFUND, clone, is_as_if_new, state, wait_until

s3fs = pytest.importorskip("s3fs")

KEY, SECRET = "tester", "not-a-secret"
PORTS = [f"-{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]


def free_ports(count):
    """From below the range that the system hands out, so that no other test is given one meanwhile."""
    ports = []
    for port in range(20_000 + os.getpid() % 500 * 20, 32_000):
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            ports.append(port)
        if len(ports) == count:
            break
    return ports


@pytest.fixture
def reach(monkeypatch):
    """Points every S3 client at one loopback port, and at nothing else."""
    for name in [name for name in os.environ if name.upper().startswith("AWS_") or name.upper().endswith("_PROXY")]:
        monkeypatch.delenv(name)
    settings = {"ACCESS_KEY_ID": KEY, "SECRET_ACCESS_KEY": SECRET, "EC2_METADATA_DISABLED": "true", "MAX_ATTEMPTS": "1"}
    settings |= {"CONFIG_FILE": os.devnull, "SHARED_CREDENTIALS_FILE": os.devnull, "DEFAULT_REGION": "us-east-1"}
    for name, value in settings.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    for timeout in ("connect_timeout", "read_timeout"):
        monkeypatch.setattr(s3fs.S3FileSystem, timeout, 120)
    return lambda port: monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{port}")


@pytest.fixture
def bucket(tmp_path, reach):
    if not shutil.which("weed"):
        pytest.skip("needs SeaweedFS")
    folder = tmp_path / "server"
    folder.mkdir()
    identity = {"name": KEY, "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    ports = dict(zip(PORTS, free_ports(len(PORTS)), strict=True))
    reach(ports["-s3.port"])
    command = ["weed", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]
    command += ["-master.volumeSizeLimitMB=16", "-volume.max=64", "-volume.minFreeSpace=0", "-master.peers=none"]
    command += [
        "-s3",
        "-s3.config=s3.json",
        "-s3.port.iceberg=0",
        "-s3.localSocket=s3.sock",
        "-filer.localSocket=f.sock",
    ]
    command += [f"{flag}={port}" for flag, port in ports.items()]

    def accepts_files():
        assert server.poll() is None, (folder / "log").read_text()
        with suppress(Exception):
            system = s3fs.S3FileSystem(skip_instance_cache=True)
            if not system.exists("builds"):
                system.mkdir("builds")
            # A new server takes one file, and then makes writers wait while it adds volumes.
            for number in range(5):
                system.pipe(f"builds/probe{number}", b"x" * 100_000)
            return True
        return False

    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        server = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))
        stack.callback(server.kill)
        wait_until(accepts_files, 300)
        yield "s3://builds/indexes"


def test_push_pull_and_prune(shop, bucket, monkeypatch):
    def run(action, repo, location=bucket, **options):
        return action(Checkouts.find(repo.path), location, **options)

    assert "no snapshot" in run(cache.pull, shop).warnings[0]
    assert [run(cache.push, shop).repos[0].files for _ in range(2)] == [3, 0]
    shop.commit(REFUND)
    runner = clone(shop, "runner", "--depth=1")
    assert run(cache.pull, runner).warnings == []
    assert state(runner).parsed == 1
    assert is_as_if_new(runner)

    assert run(cache.prune, shop).removed == 0
    assert run(cache.prune, shop, keep=0).removed == 3
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    assert "could not be used" in run(cache.push, shop).warnings[0]


def test_an_unreachable_server_is_a_warning(shop, reach):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        reach(closed.getsockname()[1])

        assert "could not be used" in cache.pull(Checkouts.find(shop.path), "s3://builds/indexes").warnings[0]


def test_a_warning_shows_no_password():
    assert without_secrets("at ftp://me:word@host/a?sig=1 failed") == "at ftp://host/a failed"
