"""A real JupyterLab on this machine, for tests and benchmarks."""

import os
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ephemeral_port_reserve import reserve


@contextmanager
def jupyter_lab(root, python=sys.executable):
    """Serve `root` with Binder's settings and none of the user's. Yields the address, with no final slash."""
    port = reserve()
    with TemporaryDirectory() as home:
        env = os.environ | {
            "JUPYTER_CONFIG_DIR": home,
            "JUPYTER_RUNTIME_DIR": home,
            "JUPYTERLAB_SETTINGS_DIR": f"{home}/settings",
            "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
        }
        subprocess.run([Path(python).with_name("jupytext-config"), "set-default-viewer"], env=env, check=True)
        options = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"),
            *("--IdentityProvider.token=", f"--ServerApp.root_dir={root}", "--LabApp.news_url=None"),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        log = Path(home, "log")
        with log.open("wb") as output:
            server = subprocess.Popen([python, "-m", "jupyterlab", *options], env=env, stderr=output)
        try:
            yield _when_up(f"http://127.0.0.1:{port}", server, log)
        finally:
            server.terminate()
            server.wait(60)


def _when_up(address, server, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        try:
            direct.open(f"{address}/api", timeout=10).close()
        except OSError:
            if server.poll() is not None:
                break
            time.sleep(0.2)
        else:
            return address
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8')}")


def run_all(page):
    """Run every cell of the notebook that the page has open, and wait for the last."""
    page.wait_for_function(
        "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
        timeout=180_000,
    )
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells')")
