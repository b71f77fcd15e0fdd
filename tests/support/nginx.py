"""nginx on loopback, set up as the manual says."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager

from app import ROOT, free_port, program

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, *servers):
    """Yields its port. With several servers, requests go to each in turn."""
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port, upstreams = free_port(), [f"server 127.0.0.1:{s.port} max_fails=0;" for s in servers]
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
        + "".join(f"{kind}_temp_path {folder};" for kind in TEMPORARY)
        + f"upstream solar {{ {''.join(upstreams)} }}"
        + f"server {{ listen 127.0.0.1:{port}; {location.replace('127.0.0.1:8501', 'solar')} }} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.02)
            yield port
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
