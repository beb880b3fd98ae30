"""Programs that could kill the interpreter. Each runs in a process of its own."""

import subprocess
import sys

import pytest

HEAP = """
import resource
from carom import Rect, World

resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))
world = World()
bodies = [world.add(Rect(0, 0, 10, 10)) for _ in range({count})]
{before}
try:
    {call}
except MemoryError as error:
    assert "overlapping pairs" in str(error), error
else:
    raise AssertionError("there was room")
for body in bodies[3:]:
    body.remove()
assert len(world.pairs()) == 3
{after}
"""
WATCH = "world.watch('default', 'default')"
SWEEP = "world.move_many(bodies, [(1, 0)] * len(bodies))"
ENTERS = "assert [event.kind for event in world.end_frame()] == ['enter'] * 3"
UNMOVED = "assert world.positions(bodies[:3]) == [(0, 0)] * 3 and world.separate() == 3"


def run(program):
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize(
    ("count", "before", "call", "after"),
    [
        (30_000, "", "world.pairs()", ""),
        # These pairs fit, but their tuples and events would not.
        (3200, "", "world.pairs()", ""),
        (1800, WATCH, "world.end_frame()", ENTERS),
        (1800, f"{WATCH}; {SWEEP}", "world.end_frame()", ENTERS),
        (30_000, WATCH, "world.end_frame()", ENTERS),
        (30_000, f"{WATCH}; {SWEEP}", "world.end_frame()", ENTERS),
        (30_000, "", "world.separate()", UNMOVED),
        (3200, "", "world.separate()", UNMOVED),
        (30_000, "", "world.first_impact(bodies, [(1, 0)] * len(bodies))", ""),
    ],
)
def test_too_many_pairs_are_a_memory_error_and_the_world_goes_on(count, before, call, after):
    run(HEAP.format(count=count, before=before, call=call, after=after))


@pytest.mark.parametrize(
    "link",
    [
        "last = world.add(box, data=last); last.remove()",
        "holder.data = last; last = world.snapshot()",
    ],
)
def test_a_long_chain_of_data_is_freed(link):
    run(f"""
import weakref
from carom import Rect, World

class End:
    pass

world, box, last = World(), Rect(0, 0, 1, 1), End()
holder, end = world.add(box), weakref.ref(last)
for _ in range(100_000):
    {link}
holder.data = None
del last
assert end() is None
""")
