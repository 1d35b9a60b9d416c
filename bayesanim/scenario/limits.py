"""The sizes beyond which a scenario is refused before any work is done."""

TOTAL_N = 10**9
SINGLE_N = 10**7
FRAMES = 20_000
PIXELS = 8192
MP4_PIXELS = (4096, 2304)
MESH = 1000
SCENARIO_BYTES = 5 * 10**6
DEPTH = 32
NODES = 10**6
DATA_BYTES = 200 * 10**6
FUTURE = 10**5
PRIORS = 12
PANELS = 64
SECONDS = 300  # A step and the hold together stay under the longest delay that a GIF can store.
MAGNITUDE = 1e15
