"""Runs a command, and prints its wall time in seconds, its peak memory in bytes and its exit code."""
import os
import subprocess
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, peak, os.waitstatus_to_exitcode(status))
