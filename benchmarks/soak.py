"""Holds the service under many clients, with imports running beside it. Needs Linux."""

import os
import random
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from shutil import copy, copytree
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.import_speed import generate, start
from benchmarks.occasions import OCCASIONS
from benchmarks.scratch import position
from benchmarks.stand_in import serving

_NEW, _WRITES = 0.02, 0.002  # shares of the requests
Outcome = tuple[str, str, float]


def client(url: str, near: tuple[float, float], until: float, seed: int) -> list[Outcome]:
    chance, outcomes = random.Random(seed), []
    with httpx.Client(base_url=url, timeout=300, trust_env=False) as http:
        venue = None
        while (began := time.monotonic()) < until:
            luck, body = chance.random(), chance.choice(OCCASIONS[:5]) | {"near": near}
            kind, route = "known", "/recommend"
            sent: Any = body
            if luck < _WRITES and venue:
                kind, route = "review", "/reviews"
                sent = [{"venue_id": venue, "text": f"Invented review {luck}."}]
            elif luck < _NEW:
                kind, sent = "new", body | {"request": f"somethingnew{chance.randrange(10**6)}"}
            reply = http.post(route, json=sent)
            is_json = reply.headers.get("content-type") == "application/json"
            found: dict[str, Any] = reply.json() if is_json else {"error": reply.text}
            venue = next((result["venue"]["id"] for result in found.get("results", ())), venue)
            said = found.get("error") or ("names what is missing" if found.get("failures") else "")
            outcomes.append((kind, f"{reply.status_code} {said[:70]}", time.monotonic() - began))
            time.sleep(float(reply.headers.get("retry-after", 0)))
    return outcomes


def megabytes(pid: int) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) >> 10


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("near", type=position, metavar="LAT,LON")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--faults", type=float, default=0, help="share of calls that fail or hang")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        db = Path(copy(given.db, folder / "soak.db"))
        copytree(f"{given.db}.cache", f"{db}.cache")
        generate(folder / "more", 2000, 50_000)
        base_url = stack.enter_context(serving(0.05, given.faults, hang_s=5))
        command = [sys.executable, "-m", "agent4poi", "serve", "--db", str(db), "--port", "0"]
        command += ["--model", "stand-in", "--base-url", base_url]
        impatient = {"AGENT4POI_TIMEOUT": "2", "AGENT4POI_RETRIES": "0"} if given.faults else {}
        service = subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, env=os.environ | impatient
        )
        stack.callback(service.kill)
        assert service.stderr
        url, until = service.stderr.readline().split()[1], time.monotonic() + given.seconds
        pool = stack.enter_context(ThreadPoolExecutor(given.clients + 1))
        log = pool.submit(service.stderr.read)
        clients = [pool.submit(client, url, given.near, until, n) for n in range(given.clients)]
        memory, imports, importing = [], [], start(folder / "more", db)
        while time.monotonic() < until:
            time.sleep(1)
            memory.append(megabytes(service.pid))
            if importing.poll() is not None:
                imports.append(importing.returncode)
                importing = start(folder / "more", db)
        importing.kill()
        try:
            outcomes = [outcome for each in clients for outcome in each.result()]
        finally:
            service.terminate()
        print(f"The service logged: {log.result() or 'nothing'}")
    for (kind, said), count in sorted(Counter(outcome[:2] for outcome in outcomes).items()):
        seconds = median(took for *same, took in outcomes if same == [kind, said])
        print(f"{count:7,} {kind:7} median {seconds:6.2f} s  {said}")
    print(f"Imports: {len(imports)} finished, {sum(map(bool, imports))} failed")
    print("Memory by tenth, in MB:", *memory[len(memory) // 10 - 1 :: len(memory) // 10])


if __name__ == "__main__":
    main()
