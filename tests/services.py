"""The real service in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def running(*arguments, **environment):
    """Yields the address that the command says it serves."""
    command = [sys.executable, "-m", "agent4poi", *map(str, arguments), "--port", "0"]
    environment = os.environ | {"AGENT4POI_TILES": "none"} | environment
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            said = next(line for line in process.stderr if line.startswith(("Serving", "Error")))
            assert said.startswith("Serving"), said
            yield said.split()[1]
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
