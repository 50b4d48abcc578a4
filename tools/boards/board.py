"""A running Pi 3 or Pi 4, with no network, monitor or sound."""

import subprocess
import time
from pathlib import Path

from hardware.panel import Frame
from kiosk.config.load import parse
from tools.boards.build import FOLDER, INITRAMFS, PROGRAMS, Model, kernel, program
from tools.boards.wires import GPCLR0, GPSET0, Wires
from tools.vm.build import CACHE
from tools.vm.exhibit import GO, LESS, MORE, ROW1, ROW2, ROW3, ROW4, Visitor
from tools.vm.guest import WAIT_SECONDS, Shell, accept, listen, read_answer, wait_for

GPIO, UART = 0x200000, 0x201000  # from the start of the peripherals
TRACE = FOLDER / "registers.log"
KERNEL_OPTIONS = "console=ttyAMA0 panic=-1 mitigations=off init_on_alloc=0 cryptomgr.notests"
KEEP_PINS = "pinctrl_bcm2835.persist_gpio_outputs=y"  # Raspberry Pi OS's default, but not Debian's
BUTTONS = (ROW1, ROW2, ROW3, ROW4, LESS, MORE, GO)
LOG = "/tmp/nimatron.log"


class Board(Shell, Visitor):
    def __init__(self, model: Model) -> None:
        self.model = model

    def boot(self, *kernel_options: str) -> None:
        options = f"""
            -machine {self.model.machine} -accel tcg,thread=single -nic none -display none
            -monitor none -no-reboot -dtb boards/{self.model.machine}.dtb
            -chardev socket,id=agent,path=board.socket,logfile=boards/serial.log
            -serial chardev:agent
            -qtest unix:pins.socket -qtest-log none -trace memory_region_ops_*
        """.split()
        files = ["-kernel", kernel(), "-initrd", INITRAMFS, "-D", TRACE]
        early_log = f"earlycon=pl011,{self.model.peripherals + UART:#x}"
        append = " ".join([KERNEL_OPTIONS, early_log, KEEP_PINS, *kernel_options])
        modules = next(PROGRAMS.glob("usr/lib/*/qemu"))
        with listen("board.socket") as agent, listen("pins.socket") as pins:
            command = [*program("qemu-system-aarch64"), *options, *files, "-append", append]
            self.qemu = subprocess.Popen(command, cwd=CACHE, env={"QEMU_MODULE_DIR": modules})
            self._agent, self._pins = accept(agent, WAIT_SECONDS), accept(pins)
        read_answer(self._agent, "booted")
        if self.model.machine == "raspi4b":  # QEMU does not connect its SPI interrupt
            self.run("echo 1000000 > /sys/module/spi_bcm2835/parameters/polling_limit_us")
        self.wires = Wires(TRACE, int(self.run("cat /sys/kernel/debug/clk/vpu/clk_rate")))
        self.set_inputs(GPSET0, *BUTTONS)  # QEMU has no pull-ups

    def set_inputs(self, register: int, *pins: int) -> None:
        """In QEMU, the registers that set and clear an output also change an input."""
        address, bits = self.model.peripherals + GPIO + register, sum(1 << pin for pin in pins)
        print(f"writel {address:#x} {bits:#x}", file=self._pins, flush=True)
        assert self._pins.readline() == "OK\n"

    def start_with(self, settings: str) -> str:
        """Start `nimatron run`, and return its process id once it watches the buttons."""
        self.wires.connect(parse(settings, Path("config.toml")).lamps)
        self.write("config.toml", settings)
        process = self.run(f"nimatron run > {LOG} 2>&1 < /dev/null & echo $!")
        self._wait_for_readings(3 * len(BUTTONS))
        return process

    def log(self) -> str:
        return self.run(f"cat {LOG}")

    def wait_for_the_end(self) -> None:
        """Of the exhibit and of its guard."""
        wait_for(lambda: not self.attempt("pidof nimatron lamp-guard")["out"], "the end")

    def press(self, *pins: int) -> None:
        """QEMU's pins raise no interrupt, so each level lasts until the exhibit has read it twice.

        It reads all the buttons once a second, and then again any that has changed.
        """
        for pin in pins:
            for register in (GPCLR0, GPSET0):
                self.set_inputs(register, pin)
                self._wait_for_readings(len(BUTTONS) + 1)
                time.sleep(0.2)

    def frames(self) -> list[Frame]:
        return self.wires.frames()

    def _wait_for_readings(self, count: int) -> None:
        enough = self.wires.readings() + count
        wait_for(
            lambda: self.wires.readings() >= enough, "the exhibit to read its buttons", every=0.05
        )
