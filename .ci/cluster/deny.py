"""The private cluster's network policies. It knows only those that deny pods everything."""

import contextlib
import json
import ssl
import subprocess
import sys
import threading
import time
import urllib.request
from http.client import HTTPResponse
from pathlib import Path
from typing import Any

HOME = Path(sys.argv[1])
PODS = "api/v1/pods"
POLICIES = "apis/networking.k8s.io/v1/networkpolicies"

known: dict[str, dict[str, Any]] = {PODS: {}, POLICIES: {}}
lock = threading.Lock()


def watch(path: str) -> HTTPResponse:
    headers = {"Authorization": f"Bearer {(HOME / 'token').read_text().strip()}"}
    request = urllib.request.Request(f"https://127.0.0.1:6443/{path}?watch=1", headers=headers)
    trust = ssl.create_default_context(cafile=HOME / "api.crt")
    return urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
    ).open(request)


def denies(policy: Any, pod: Any, direction: str) -> bool:
    spec = policy["spec"]
    wanted = spec["podSelector"].get("matchLabels", {})
    return (
        policy["metadata"]["namespace"] == pod["metadata"]["namespace"]
        and wanted.items() <= pod["metadata"].get("labels", {}).items()
        and direction in spec["policyTypes"]
        and not spec.get(direction.lower())
    )


def enforce() -> None:
    rules = [
        f"-A POLICIES {side} {pod['status']['podIP']} -j REJECT\n"
        for pod in known[PODS].values()
        for direction, side in (("Egress", "-s"), ("Ingress", "-d"))
        if "podIP" in pod["status"]
        and any(denies(policy, pod, direction) for policy in known[POLICIES].values())
    ]
    table = "".join(["*filter\n:POLICIES - [0:0]\n", *rules, "COMMIT\n"])
    subprocess.run(["iptables-restore", "--wait", "--noflush"], input=table, text=True, check=True)


def follow(path: str) -> None:
    while True:
        with contextlib.suppress(OSError), watch(path) as events:
            for event in map(json.loads, events):
                if event["type"] == "ERROR":
                    break
                with lock:
                    name = event["object"]["metadata"]["uid"]
                    known[path][name] = event["object"]
                    if event["type"] == "DELETED":
                        del known[path][name]
                    enforce()
        time.sleep(1)


enforce()
for chain in ("FORWARD", "INPUT"):
    subprocess.run(["iptables", "--wait", "-I", chain, "-j", "POLICIES"], check=True)
threading.Thread(target=follow, args=(POLICIES,)).start()
follow(PODS)
