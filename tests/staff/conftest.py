"""A Raspberry Pi made of plain files, whose commands are only written down."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from kiosk.config.load import parse
from kiosk.errors import Fault
from kiosk.system.machine import Machine

HEALTHY = {
    "boot/firmware/config.txt": "dtparam=audio=on\n#dtparam=spi=on\n\n[cm4]\notg_mode=1\n",
    "boot/firmware/cmdline.txt": "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n",
    "dev/gpiochip0": "",
    "dev/spidev0.0": "",
    "dev/dri/card1": "",
    "dev/snd/pcmC0D0p": "",
    "etc/group": "".join(
        f"{group}:x:99:pi,nimatron\n"
        for group in ("audio", "gpio", "input", "render", "spi", "video")
    ),
    "proc/mounts": "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\ntmpfs /run tmpfs rw 0 0\n",
    "run/systemd/system/.keep": "",
    "run/systemd/timesync/synchronized": "",
    "sys/class/drm/card1-HDMI-A-1/status": "connected\n",
    "sys/class/drm/card1-HDMI-A-2/status": "disconnected\n",
    "sys/class/hwmon/hwmon0/name": "cpu_thermal\n",
    "sys/class/hwmon/hwmon1/name": "rpi_volt\n",
    "sys/class/hwmon/hwmon1/in0_lcrit_alarm": "0\n",
    "sys/class/thermal/thermal_zone0/temp": "51540\n",
    "var/lib/nimatron/.keep": "",
}


@dataclass
class FakePi(Machine):
    state: str = "active"
    throttled: str = "0x0"
    disks: list = field(default_factory=list)
    barred: set = field(default_factory=set)
    failing: set = field(default_factory=set)  # a command fails if it holds one of these words
    commands: list = field(default_factory=list)

    def put(self, place, text=""):
        self.path(place).parent.mkdir(parents=True, exist_ok=True)
        self.path(place).write_bytes(text.encode())

    def remove(self, place):
        path = self.path(place)
        shutil.rmtree(path) if path.is_dir() else path.unlink()

    def may_write(self, path):
        return path not in map(self.path, self.barred)

    def add_disk(self, name, *partitions, tran="usb"):
        """Each partition is its file system, its size and where it is mounted."""
        children = [
            {"path": f"/dev/{name}{n}", "fstype": kind, "size": size, "mountpoint": folder}
            for n, (kind, size, folder) in enumerate(partitions, start=1)
        ]
        whole = {"path": f"/dev/{name}", "tran": tran, "fstype": None, "mountpoint": None}
        self.disks.append({**whole, "size": 10**12, "children": children})

    def run(self, *command, seconds=None):
        self.commands.append(" ".join(command))
        if self.failing.intersection(command):
            raise Fault(f"{command[0]} failed")
        match command:
            case ["systemctl", "show", *_]:
                return f"{self.state}\n"
            case ["vcgencmd", "get_throttled"]:
                return f"throttled={self.throttled}\n"
            case ["lsinitramfs", file]:
                return self.read(file)
            case ["lsblk", *_]:
                return json.dumps({"blockdevices": self.disks})
            case ["udisksctl", verb, "--block-device", device, *_]:
                (volume,) = (v for d in self.disks for v in d["children"] if v["path"] == device)
                folder = f"/media/nimatron/{Path(device).name}"
                self.path(folder).mkdir(parents=True, exist_ok=True)
                volume["mountpoint"] = folder if verb == "mount" else None
        return ""


@pytest.fixture
def fresh_pi(tmp_path):
    pi = FakePi(tmp_path.resolve() / "pi")
    for place, text in HEALTHY.items():
        pi.put(place, text)
    return pi


@pytest.fixture
def pi(fresh_pi):
    """With the exhibit installed and running."""
    fresh_pi.put("etc/systemd/system/nimatron.service")
    return fresh_pi


@pytest.fixture
def settings_of():
    return lambda text="": parse(text, Path("config.toml"))
