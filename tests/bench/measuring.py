"""Reading CPU time and memory off processes, and printing figures."""

import statistics
from contextlib import suppress

import psutil


def cpu_seconds(pid):
    """Of a process and all its children, living or gone."""
    root = psutil.Process(pid)
    total = 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


class CpuMeter:
    def __init__(self, *pids):
        self._pids = pids
        self._began = [*map(cpu_seconds, pids)]

    def ms_each(self, count):
        """For each process, its milliseconds since the meter was made, over `count`."""
        now = map(cpu_seconds, self._pids)
        return [1000 * (end - start) / count for start, end in zip(self._began, now, strict=True)]


def worker_of(server):
    [worker] = psutil.Process(server.process.pid).children()
    return worker


def percentiles(times):
    p99 = statistics.quantiles(times, n=100)[98]
    return f"p50 {statistics.median(times):.2f} ms, p99 {p99:.2f} ms"


def report(name, figure):
    print(f"  {name:<52}{figure}", flush=True)


def report_ratio(name, ratio, most=None, least=None):
    meets = ratio <= most if least is None else ratio >= least
    report(name, f"{ratio:.2f}  ({'meets' if meets else 'MISSES'} the target of {least or most})")
