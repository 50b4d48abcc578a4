"""Runs in the guest. Reads shell commands from the host, one JSON line each, and answers them."""

import json
import subprocess
from pathlib import Path

with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:
    answers = open(port.fileno(), "w", closefd=False)  # noqa: SIM115
    print(json.dumps({"id": "booted"}), file=answers, flush=True)
    for line in open(port.fileno(), closefd=False):  # noqa: SIM115
        request = json.loads(line)
        done = subprocess.run(
            ["/bin/bash", "-ec", request["command"]],
            input=request["input"],
            capture_output=True,
            text=True,
            errors="replace",
        )
        answer = {"status": done.returncode, "out": done.stdout, "err": done.stderr}
        print(json.dumps({"id": request["id"], **answer}), file=answers, flush=True)
