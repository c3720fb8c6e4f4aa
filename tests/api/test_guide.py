"""The examples in docs/api.md, run as they are written against a real `obelus up`."""

import json
import re
import shlex
import subprocess
from urllib.request import ProxyHandler, Request, build_opener

from config import ROOT
from tests.cast import BRIEF
from tests.config.processes import DEADLINE_SECONDS, OBELUS

EXAMPLES = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/api.md").read_text(), re.DOTALL | re.MULTILINE)


def test_the_guides_examples_run(stack, tmp_path):
    running = stack()
    command = tmp_path / "obelus"
    command.write_text(f'#!/bin/sh\nexec {shlex.join(OBELUS)} "$@"\n')
    command.chmod(0o755)
    script = "\n".join([*EXAMPLES, "echo $KEY"]).replace("http://127.0.0.1:8000", running.url)

    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=tmp_path,
        env={**running.env, "no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=3 * DEADLINE_SECONDS,  # a run and three commands
        check=False,
    )

    assert done.returncode == 0, done.stderr + done.stdout[-1000:]
    assert "curl:" not in done.stderr  # within $(…) in an argument, a failure does not end the script
    lines = done.stdout.splitlines()
    assert "null" not in lines  # which jq prints for a field that is not there
    assert lines.count('data: {"status": "done"}') == 2
    assert '  "budget": 350000,' in lines
    assert "Porto" in (tmp_path / "strategy.md").read_text()
    assert ",Guide,run.exported.md," in (tmp_path / "audit.csv").read_text()
    assert add_brief_in_chunks(running.url, key=lines[-1])["text"] == BRIEF
    assert "Traceback" not in running.output


def add_brief_in_chunks(url, key):
    """With no Content-Length, as some clients send."""
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    request = Request(f"{url}/api/v1/briefs/", iter([json.dumps({"text": BRIEF}).encode()]), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return json.load(response)
