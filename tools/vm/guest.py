"""The running guest, seen from outside: its power, shell, pins, keyboard and monitor."""

import json
import os
import re
import socket
import subprocess
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TextIO, TypeVar

import pygame

from tools.vm.build import CACHE, boot_partition, copy_card

SHARE = CACHE / "share.tar"
# These shorten the boot under emulation, by leaving out what the exhibit never uses.
UNUSED_UNITS = """
    dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount sys-kernel-tracing.mount
    sys-kernel-config.mount sys-fs-fuse-connections.mount modprobe@configfs.service
    modprobe@efi_pstore.service modprobe@fuse.service modprobe@drm.service systemd-binfmt.service
    serial-getty@ttyS0.service systemd-udev-load-credentials.service
"""
KERNEL_OPTIONS = """
    mitigations=off norandmaps init_on_alloc=0 audit=0 lsm=capability cryptomgr.notests
    modprobe.blacklist=pcspkr,powernow_k8,acpi_cpufreq,edac_mce_amd,qemu_fw_cfg,joydev,sg
    systemd.default_timeout_start_sec=600 systemd.default_device_timeout_sec=600
"""
PERIPHERALS = """
    -device virtio-vga,xres=800,yres=480
    -device qemu-xhci -device usb-kbd -device usb-tablet
    -audiodev none,id=sound -device intel-hda -device hda-output,audiodev=sound
"""
# Some virtual machines offer a /dev/kvm that is made in software, and cannot boot Debian's kernel.
CAN_VIRTUALISE = not {"vmx", "svm"}.isdisjoint(Path("/proc/cpuinfo").read_text().split())
ACCEL = "kvm" if CAN_VIRTUALISE and os.access("/dev/kvm", os.R_OK | os.W_OK) else "tcg"
PINS = "/proc/virtual_pi/pins"
# Emulation is slow, and slower still on a busy machine. These limits only end a test that hangs.
WAIT_SECONDS = 300
COMMAND_SECONDS = 1800

T = TypeVar("T")


def wait_for(
    condition: Callable[[], T], what: str, seconds: float = WAIT_SECONDS, every: float = 0.5
) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(every)
    return result


class Shell:
    """Any guest that runs `guest/agent.py`."""

    qemu: subprocess.Popen[bytes] | None = None
    _agent: TextIO
    _ids = count()

    @property
    def is_on(self) -> bool:
        return self.qemu is not None and self.qemu.poll() is None

    def cut_power(self) -> None:
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()

    def attempt(self, command: str, stdin: str = "") -> dict[str, Any]:
        """The `status`, `out` and `err` of a shell command, run as root."""
        return _exchange(self._agent, {"id": next(self._ids), "command": command, "input": stdin})

    def run(self, command: str, stdin: str = "") -> str:
        done = self.attempt(command, stdin)
        assert done["status"] == 0, f"{command}\n{done['out']}{done['err']}"
        return str(done["out"]).strip()

    def write(self, path: str, text: str) -> None:
        self.run(f"cat > {path}; sync", text)


class Guest(Shell):
    """One processor and no network. Each boot reads the card's FAT partition, as a Pi does."""

    def __init__(self, card: Path) -> None:
        self.card = card
        self.is_bare = False
        self.boot_seconds = self._switched_on_at = 0.0

    def boot(self, *, bare: bool = False) -> None:
        self.switch_on(bare=bare)
        self.wait_for_boot()

    def switch_on(self, *more_options: str, bare: bool = False) -> None:
        """A `bare` guest has no monitor, USB or sound, and boots much sooner."""
        self.is_bare = bare
        boot_files = [f"::{name}" for name in ("kernel", "initramfs8", "cmdline.txt", "config.txt")]
        subprocess.run(["mcopy", "-noi", boot_partition(self.card), *boot_files, CACHE], check=True)
        cmdline = (CACHE / "cmdline.txt").read_text().splitlines()[0]
        board = _board_options((CACHE / "config.txt").read_text(), cmdline)
        options = f"""
            -machine q35,sata=off,smbus=off,i8042=off,vmport=off -cpu qemu64,svm=off -accel {ACCEL}
            -smp 1 -m 1024 -nodefaults -nic none -display none -no-reboot
            -kernel kernel -initrd initramfs8 -serial file:serial.log
            -drive if=virtio,format=raw,file={self.card.name}
            -drive if=virtio,format=raw,readonly=on,file={SHARE.name}
            {"" if bare else PERIPHERALS}
            -qmp unix:qmp.socket -chardev socket,id=agent,path=agent.socket
            -device virtio-serial -device virtserialport,chardev=agent,name=agent
        """.split()
        unused = UNUSED_UNITS.split() + ["udisks2.service"] * bare
        masks = (f"systemd.mask={unit}" for unit in unused)
        append = " ".join([*KERNEL_OPTIONS.split(), *masks, *board, cmdline])
        with listen("qmp.socket") as qmp, listen("agent.socket") as agent:
            self.qemu = subprocess.Popen(
                ["qemu-system-x86_64", *options, "-append", append, *more_options], cwd=CACHE
            )
            self._qmp, self._agent = accept(qmp), accept(agent)
        self.ask_qemu("qmp_capabilities")
        self._switched_on_at = time.monotonic()

    def wait_for_boot(self) -> None:
        read_answer(self._agent, "booted")
        self.run("systemctl is-system-running --wait || true")
        self.boot_seconds = time.monotonic() - self._switched_on_at

    def save(self, name: str) -> None:
        """Switch off, and keep the memory and the card. Restoring them is quicker than a boot."""
        self.ask_qemu("stop")
        self.ask_qemu("migrate", uri=f"exec:cat > {name}.memory")
        wait_for(lambda: self.ask_qemu("query-migrate")["status"] == "completed", "the save")
        self.cut_power()
        self.card.replace(CACHE / f"{name}.img")

    def restore(self, name: str) -> None:
        copy_card(CACHE / f"{name}.img", self.card)
        self.switch_on("-incoming", f"exec:cat {name}.memory")
        wait_for(lambda: self.ask_qemu("query-status")["status"] != "inmigrate", "the memory")
        self.ask_qemu("cont")
        self.run(f"date --set=@{time.time():.0f}")

    def shut_down(self) -> None:
        self.run("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl poweroff")
        wait_for(lambda: not self.is_on, "the guest to shut down")

    def reboot(self, *, bare: bool = False) -> None:
        self.shut_down()
        self.boot(bare=bare)

    def press(self, *pins: int) -> None:
        pulse = f"echo $pin 0 > {PINS}; sleep 0.25; echo $pin 1 > {PINS}; sleep 0.25"
        self.run(f"for pin in {' '.join(map(str, pins))}; do {pulse}; done")

    def spi_transfers(self) -> list[tuple[int, bytes]]:
        """The latest ones, oldest first: the clock rate and the bytes."""
        lines = self.run("cat /proc/virtual_pi/spi").splitlines()
        return [(int(rate), bytes.fromhex(data)) for rate, data in map(str.split, lines)]

    def ask_qemu(self, command: str, **arguments: Any) -> Any:
        request = {"id": next(self._ids), "execute": command, "arguments": arguments}
        answer = _exchange(self._qmp, request)
        assert "error" not in answer, answer
        return answer["return"]

    def keys(self, *chords: str) -> None:
        """Each chord is QEMU's names for its keys, such as "ctrl-alt-f2"."""
        for chord in chords:
            keys = [{"type": "qcode", "data": key} for key in chord.split("-")]
            self.ask_qemu("send-key", keys=keys, **{"hold-time": 150})
            time.sleep(0.5)

    def click(self, x: float, y: float) -> None:
        """At a place on the monitor, given as parts of its width and height."""
        move = [
            {"type": "abs", "data": {"axis": axis, "value": int(part * 0x7FFF)}}
            for axis, part in (("x", x), ("y", y))
        ]
        for down in (True, False):
            button = {"type": "btn", "data": {"button": "left", "down": down}}
            self.ask_qemu("input-send-event", events=move)
            self.ask_qemu("input-send-event", events=[button])
            time.sleep(0.3)

    def screenshot(self, name: str = "last") -> pygame.Surface:
        """It is also kept in the cache folder, as NAME.png."""
        self.ask_qemu("screendump", filename="screen.ppm")
        picture = pygame.image.load(CACHE / "screen.ppm")
        pygame.image.save(picture, CACHE / f"{name}.png")
        return picture

    def plug_in(self, stick: Path) -> None:
        self.ask_qemu(
            "blockdev-add", driver="file", filename=str(stick), **{"node-name": stick.stem}
        )
        self.ask_qemu("device_add", driver="usb-storage", drive=stick.stem, id=stick.stem)


def _board_options(config_txt: str, cmdline: str) -> list[str]:
    """What a Pi 4's firmware and pin driver make of the boot files, for their stand-ins."""
    section, lines = "[all]", ["core_freq=500", "core_freq_min=200"]
    for line in config_txt.splitlines():
        if line.startswith("["):
            section = line
        elif section in ("[all]", "[pi4]"):
            lines.append(line)
    persist = re.findall(r"\bpinctrl_bcm2835\.(persist_gpio_outputs=\w+)", cmdline)
    return [
        f"virtual_pi.spi={'dtparam=spi=on' in lines:d}",
        *(f"virtual_pi.{option}" for option in persist),
        *(f"firmware.{line}" for line in lines if line.startswith("core_freq")),
    ]


def listen(name: str) -> socket.socket:
    (CACHE / name).unlink(missing_ok=True)
    server = socket.create_server(str(CACHE / name), family=socket.AF_UNIX)
    server.settimeout(WAIT_SECONDS)
    return server


def accept(server: socket.socket, seconds: float = COMMAND_SECONDS) -> TextIO:
    connection, _ = server.accept()
    with connection:  # the file keeps it open
        connection.settimeout(seconds)
        return connection.makefile("rw")


def _exchange(channel: TextIO, request: dict[str, Any]) -> dict[str, Any]:
    print(json.dumps(request), file=channel, flush=True)
    return read_answer(channel, request["id"])


def read_answer(channel: TextIO, request_id: object) -> dict[str, Any]:
    for line in channel:  # on a serial line, the kernel's messages come between the answers
        if line.startswith("{") and (answer := json.loads(line)).get("id") == request_id:
            return dict(answer)
    raise AssertionError(f"The guest has stopped. Its serial.log is under {CACHE}.")
