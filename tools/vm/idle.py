"""Measures each thread of the idle exhibit in the guest. Run `sudo make test-vm` once first."""

from tools.vm.build import CACHE
from tools.vm.exhibit import BARE, FEWER_WAKES, Exhibit

SECONDS = 30
CASES = {"with buttons": BARE, "with no buttons": BARE + "[buttons]\nenabled = false\n"}


def threads(pi: Exhibit) -> tuple[float, dict[str, tuple[int, int]]]:
    """The guest's time and, for each thread, its nanoseconds of CPU and the times that it slept."""
    uptime, *lines = pi.run(f"""
        cat /proc/uptime; cd /proc/{pi.service("MainPID")}/task
        for id in *; do
            echo $id $(cut -d' ' -f1 $id/schedstat) $(grep ^voluntary $id/status | cut -f2)
        done
    """).splitlines()
    counts = {thread: (int(cpu), int(sleeps)) for thread, cpu, sleeps in map(str.split, lines)}
    return float(uptime.split()[0]), counts


def main() -> None:
    pi = Exhibit(CACHE / "copy.img")
    try:
        pi.restore("booted")
        pi.run(f"rm {FEWER_WAKES}; systemctl daemon-reload")
        for case, settings in CASES.items():
            pi.start_with(settings)
            pi.run("sleep 10")
            start, before = threads(pi)
            pi.run(f"sleep {SECONDS}")
            end, after = threads(pi)
            print(f"In attract, {case}:")
            for thread in sorted(before.keys() & after.keys()):
                cpu, wakes = (
                    (new - old) / (end - start)
                    for old, new in zip(before[thread], after[thread], strict=True)
                )
                print(f"  thread {thread}: {wakes:6.0f} wakes a second, {cpu / 1e9:6.2%} of a core")
    finally:
        pi.cut_power()


if __name__ == "__main__":
    main()
