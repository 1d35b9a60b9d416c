"""Prints what a scenario costs in imports (wall time), in ffmpeg and in drawing (CPU time), in one process."""

import os
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"
start = time.perf_counter()

import bayesanim  # noqa: E402

bayesanim.load(sys.argv[1])
imports, before = time.perf_counter() - start, time.process_time()
bayesanim.render(sys.argv[1], "floor", force=True, jobs=1)
print([imports, os.times().children_user + os.times().children_system, time.process_time() - before])
