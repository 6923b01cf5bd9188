"""How many cores this process can really use."""

import math
import os
from contextlib import suppress
from pathlib import Path

_MOST_LANES = 4
_MOST_THREADS = 4


def lanes_and_threads(cores: int) -> tuple[int, int]:
    """Batches side by side scale far better than threads within one, but each takes memory."""
    lanes = min(cores, _MOST_LANES)
    return lanes, min(cores // lanes, _MOST_THREADS)


def usable_cores(cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")) -> int:
    """A container sees all of its host's cores, and is throttled when it uses more than its quota."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    group = Path()
    with suppress(OSError):
        group = Path(membership.read_text().partition("0::/")[2].strip())
    # cgroup v2 has a limit at each level, such as systemd's CPUQuota; v1 has it in two files.
    limits = [[cgroups / level / "cpu.max"] for level in (group, *group.parents)]
    limits.append([cgroups / "cpu" / "cpu.cfs_quota_us", cgroups / "cpu" / "cpu.cfs_period_us"])
    for files in limits:
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join(file.read_text() for file in files).split())
            if quota > 0:
                visible = min(visible, math.ceil(quota / period))
    return visible
