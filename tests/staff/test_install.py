import os
import shutil
import subprocess
import sys
from pathlib import Path, PurePosixPath

import pytest
from click.testing import CliRunner

from hardware.lamps import pin_jobs
from kiosk.cli import nimatron
from kiosk.config.load import load
from kiosk.errors import BadInput, Fault
from kiosk.system.install import remove_files, set_up, stop_and_remove, write_files
from kiosk.system.protect import check_ready, switch_on

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the service is for Linux")
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")

PROGRAM = PurePosixPath("/opt/nimatron/bin/nimatron")
UNIT = "etc/systemd/system/nimatron.service"
ENABLED = "etc/systemd/system/multi-user.target.wants/nimatron.service"
SETTINGS = "boot/firmware/nimatron/config.toml"
CONFIG_TXT = "boot/firmware/config.txt"
CMDLINE = "boot/firmware/cmdline.txt"
AWKWARD = ["100% a b", """%h $HOME ${HOME} "it's" `id` \\t; @user@ é\nExecStartPre=false\n#"""]


def install(pi, config=None, program=PROGRAM):
    return list(write_files(pi, program, config))


def contents(pi):
    files = [p for p in pi.root.rglob("*") if p.is_file() or p.is_symlink()]
    return {p: (p.lstat().st_mode, p.read_bytes()) for p in files}


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def verify(unit, **environ):
    command = ["systemd-analyze", "verify", "--man=no", str(unit)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environ)


@pytest.fixture(params=AWKWARD)
def awkward(request, tmp_path):
    """A program and its settings, in a folder with a name that means things to a parser."""
    folder = tmp_path / request.param
    program = script(folder / "nimatron", 'printf "%s\\0" "$XDG_DATA_HOME" "$@"')
    (folder / "config.toml").touch()
    return program, folder / "config.toml"


@needs_systemd
def test_the_command_writes_a_unit_that_systemd_accepts_and_runs_nothing(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(subprocess, "Popen")
        result = CliRunner().invoke(nimatron, ["install", "--root", str(tmp_path)])
    assert result.exit_code == 0, result.output
    checked = verify(tmp_path / UNIT)
    assert checked.returncode == 0, checked.stderr
    assert "nimatron" not in checked.stderr
    assert f"run --config /{SETTINGS}\n" in (tmp_path / UNIT).read_text()
    assert (tmp_path / ENABLED).resolve() == tmp_path / UNIT
    assert not (tmp_path / CMDLINE).exists()


@needs_systemd
def test_systemd_reads_awkward_paths_as_text(fresh_pi, awkward):
    program, config = awkward
    install(fresh_pi, config, program)
    checked = verify(fresh_pi.path(UNIT), SYSTEMD_LOG_LEVEL="debug")
    assert checked.returncode == 0, checked.stderr
    *_, line = (row for row in checked.stdout.splitlines() if "Command Line:" in row)
    # systemd prints what it understood, in a shell's quoting, and halves "$$" only at the start.
    words = line.partition("Command Line:")[2]
    echoed = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {words}"], text=True)
    understood = echoed.replace("$$", "$").split("\0")[-5:-1]
    expected = [str(program), "run", "--config", str(config)]
    assert understood == [word.replace("\n", "\\n") for word in expected]
    assert "$HOME" not in fresh_pi.read(UNIT).replace("$$", "")


@pytest.mark.parametrize(
    ("command", "user"),
    [("check", None), ("wiring", None), ("doctor", "nimatron"), ("report", "root")],
)
def test_staff_commands_get_the_exhibits_settings_and_records(
    fresh_pi, awkward, tmp_path, command, user
):
    program, config = awkward
    install(fresh_pi, config, program)
    script(tmp_path / "bin/id", "echo pi")
    script(tmp_path / "bin/sudo", 'printf "%s\\0" "$2"; shift 3; exec "$@"')
    wrapper = [fresh_pi.path("usr/local/bin/nimatron"), command, "a b"]
    printed = subprocess.check_output(wrapper, env={"PATH": f"{tmp_path}/bin:/usr/bin:/bin"})
    expected = [user, "/var/lib/nimatron", command, "--config", str(config), "a b"]
    assert printed.decode().split("\0")[:-1] == list(filter(None, expected))


def test_other_commands_pass_through_the_wrapper_untouched(fresh_pi, tmp_path):
    install(fresh_pi, program=script(tmp_path / "nimatron", 'echo "$XDG_DATA_HOME$*"'))
    wrapper = fresh_pi.path("usr/local/bin/nimatron")
    assert subprocess.check_output([wrapper, "solve", "nim"], env={}) == b"solve nim\n"


@pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")
def test_the_user_joins_every_group_that_the_unit_names(fresh_pi):
    install(fresh_pi)
    fresh_pi.remove("etc/group")
    command = ["systemd-sysusers", "--dry-run", f"--root={fresh_pi.root}"]
    plan = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    groups = fresh_pi.read(UNIT).partition("SupplementaryGroups=")[2].splitlines()[0].split()
    assert {"gpio", "spi", "video", "render", "input", "audio"} == set(groups)
    assert all(f"Creating group '{group}'" in plan for group in groups)
    assert "Creating user 'nimatron'" in plan


def test_spi_is_on_for_every_board_and_the_console_never_blanks(fresh_pi):
    install(fresh_pi)
    assert fresh_pi.read(CONFIG_TXT).splitlines()[-3:-1] == ["[all]", "dtparam=spi=on"]
    (line,) = fresh_pi.read(CMDLINE).splitlines()
    assert line.startswith("console=tty3 root=")
    assert {"quiet", "consoleblank=0"} <= set(line.split())


@pytest.mark.parametrize(
    "cmdline", ["rootwait\nquiet\n", "rootwait \r\nconsoleblank=0", "\nrootwait"]
)
def test_options_go_on_the_line_that_the_firmware_reads(fresh_pi, cmdline):
    fresh_pi.put(CMDLINE, cmdline)
    install(fresh_pi)
    first, *others = fresh_pi.read(CMDLINE).splitlines()
    assert {"rootwait", "quiet", "consoleblank=0"} <= set(first.split())
    assert others == cmdline.strip().splitlines()[1:]


@pytest.mark.parametrize(
    ("above", "ours"),
    [
        ("dtoverlay=vc4-kms-v3d\n", ["[all]", "dtoverlay=", "dtparam=spi=on"]),
        ("#dtoverlay=vc4-kms-v3d\n", ["[all]", "dtparam=spi=on"]),
    ],
)
def test_our_dtparam_belongs_to_no_overlay(fresh_pi, above, ours):
    fresh_pi.put(CONFIG_TXT, above)
    install(fresh_pi)
    lines = fresh_pi.read(CONFIG_TXT).splitlines()[1:]
    assert [line for line in lines if line and line[0] != "#"] == ours


@pytest.mark.parametrize(
    ("modes", "owners", "video"),
    [
        ("3840x2160\n1920x1080", "", ["video=HDMI-A-1:1920x1080@60"]),
        ("3840x2160\n1920x1080", "video=HDMI-A-1:1280x720", ["video=HDMI-A-1:1280x720"]),
        ("1920x1080\n1280x720", "", []),
        ("800x480", "", []),
        ("3440x1440\n1920x1080", "", []),
    ],
)
def test_only_a_large_monitor_is_run_at_1080p(fresh_pi, modes, owners, video):
    fresh_pi.put("sys/class/drm/card1-HDMI-A-1/modes", modes)
    fresh_pi.put(CMDLINE, f"rootwait {owners}")
    install(fresh_pi)
    fresh_pi.put("sys/class/drm/card1-HDMI-A-1/status", "disconnected")
    install(fresh_pi)
    assert [word for word in fresh_pi.read(CMDLINE).split() if "video" in word] == video


def test_an_image_learns_nothing_from_the_monitor_of_the_computer_that_builds_it(fresh_pi):
    fresh_pi.put("sys/class/drm/card1-HDMI-A-1/modes", "3840x2160\n1920x1080")
    fresh_pi.remove("run/systemd")
    install(fresh_pi)
    assert "video" not in fresh_pi.read(CMDLINE)


def test_a_first_boot_drives_nothing_and_a_dead_process_keeps_no_pin(fresh_pi):
    assert "[lamps] driver" in install(fresh_pi)[-1]
    assert pin_jobs(load(fresh_pi.path(SETTINGS)).lamps) == {}
    for chip in ("bcm2835", "rp1"):
        assert f"pinctrl_{chip}.persist_gpio_outputs=n" in fresh_pi.read(CMDLINE).split()


def test_spi_goes_off_again_when_lamps_are_wired_to_its_pins(fresh_pi):
    before = fresh_pi.read(CONFIG_TXT)
    install(fresh_pi)
    fresh_pi.put(SETTINGS, '[lamps]\ndriver = "direct"\npins = [[4], [7, 8, 9], [5, 6, 12, 13]]')
    install(fresh_pi)
    assert fresh_pi.read(CONFIG_TXT) == before


def test_a_second_install_changes_nothing_and_keeps_settings_and_records(fresh_pi):
    install(fresh_pi)
    fresh_pi.put(SETTINGS, '[exhibit]\r\nname = "Ours"\r\n')
    fresh_pi.put("var/lib/nimatron/nimatron/nimatron.db", "games")
    before = contents(fresh_pi)
    install(fresh_pi)
    assert contents(fresh_pi) == before


@pytest.mark.parametrize("config_txt", ["", "a=1", "dtoverlay=a\r\n[pi4]\r\n", "dtparam=spi=on\n"])
@pytest.mark.parametrize(
    "cmdline",
    ["console=tty1 rootwait\nquiet", "consoleblank=600 x\r\n", "quiet consoleblank=0 console=tty3"],
)
def test_uninstall_leaves_only_the_settings_and_the_records(fresh_pi, config_txt, cmdline):
    script(fresh_pi.path("usr/local/bin/nimatron"), "echo the owner's own")
    fresh_pi.path("etc/systemd/system").mkdir(parents=True)
    fresh_pi.path("etc/systemd/system/ctrl-alt-del.target").symlink_to("/dev/null")
    fresh_pi.path(CMDLINE).chmod(0o600)
    fresh_pi.put(CONFIG_TXT, config_txt)
    fresh_pi.put(CMDLINE, cmdline)
    fresh_pi.put("var/lib/nimatron/nimatron/nimatron.db", "games")
    before = contents(fresh_pi)
    install(fresh_pi)
    install(fresh_pi)
    list(remove_files(fresh_pi))
    after = contents(fresh_pi)
    assert after.pop(fresh_pi.path(SETTINGS))
    assert after == before
    assert list(remove_files(fresh_pi)) == ["Nimatron is not installed here."]


@pytest.mark.parametrize("upgraded", [True, False])
def test_an_install_of_release_1_is_undone(fresh_pi, upgraded):
    before = {name: fresh_pi.path(name).read_text() for name in (CONFIG_TXT, CMDLINE)}
    fresh_pi.put(UNIT, "# Written by `nimatron install`.\n")
    fresh_pi.put(CONFIG_TXT, before[CONFIG_TXT] + "\n# Nimatron's lamps\n[all]\ndtparam=spi=on\n")
    fresh_pi.put(CMDLINE, before[CMDLINE].strip() + " consoleblank=0\n")
    if upgraded:
        install(fresh_pi)
    list(remove_files(fresh_pi))
    assert {name: fresh_pi.path(name).read_text() for name in before} == before


def test_a_dtparam_added_after_ours_still_belongs_to_no_overlay(fresh_pi):
    fresh_pi.put(CONFIG_TXT, "dtoverlay=a")
    install(fresh_pi)
    fresh_pi.put(CONFIG_TXT, fresh_pi.read(CONFIG_TXT) + "\ndtparam=i2c_arm=on\n")
    list(remove_files(fresh_pi))
    assert fresh_pi.read(CONFIG_TXT).split() == ["dtoverlay=a", "dtoverlay=", "dtparam=i2c_arm=on"]


def protect(pi, *flags):
    return CliRunner().invoke(nimatron, ["protect", "--root", str(pi.root), *flags])


@pytest.mark.parametrize("cmdline", ["console=tty1 rootwait\n", "rootwait\r\nquiet"])
def test_protect_off_undoes_protect(fresh_pi, cmdline):
    fresh_pi.put(CMDLINE, cmdline)
    install(fresh_pi)
    before = contents(fresh_pi)
    assert protect(fresh_pi).exit_code == protect(fresh_pi).exit_code == 0
    assert fresh_pi.read(CMDLINE).splitlines()[0].count(" overlayroot=tmpfs:recurse=0") == 1
    assert fresh_pi.path(ENABLED).with_name("nimatron-records.service").exists()
    assert protect(fresh_pi, "--off").exit_code == 0
    assert contents(fresh_pi) == before


def test_uninstall_undoes_protect_but_never_leaves_the_records_on_their_volume(fresh_pi):
    before = contents(fresh_pi)
    install(fresh_pi)
    protect(fresh_pi)
    fresh_pi.put("boot/firmware/nimatron/records.img")
    with pytest.raises(Fault, match="protect --off"):
        list(remove_files(fresh_pi))
    fresh_pi.remove("boot/firmware/nimatron/records.img")
    list(remove_files(fresh_pi))
    fresh_pi.remove(SETTINGS)
    assert contents(fresh_pi) == before


def test_protect_refuses_records_that_it_would_lose(pi):
    pi.put("etc/overlayroot.conf")
    with pytest.raises(Fault, match="auto_initramfs=1"):
        check_ready(pi, None)
    pi.put(CONFIG_TXT, "auto_initramfs=1")
    pi.put("boot/firmware/nimatron/records.img")
    pi.put("etc/fstab", "/dev/a / ext4\n\n#/dev/b /srv ext4\nLABEL=records /mnt/records ext4\n")
    check_ready(pi, Path("/mnt/records/nimatron.db"))
    with pytest.raises(Fault, match="lost"):
        check_ready(pi, Path("/srv/nimatron.db"))


def test_protect_switches_the_overlay_on_only_when_every_initramfs_has_it(pi):
    whole = "scripts/init-bottom/overlayroot\nusr/lib/modules/6.12/fs/overlayfs/overlay.ko.xz"
    for name, listing in (("none", ""), ("initramfs8", whole.split()[1])):
        pi.put(f"boot/firmware/{name}", listing)
        with pytest.raises(Fault, match="initramfs8"):
            list(switch_on(pi))
    pi.put("boot/firmware/initramfs8", whole)
    pi.put("boot/firmware/initramfs_2712", whole.split()[0])
    with pytest.raises(Fault, match="initramfs_2712"):
        list(switch_on(pi))
    assert "overlayroot" not in pi.read(CMDLINE)
    pi.put("boot/firmware/initramfs_2712", whole)
    list(switch_on(pi))
    assert "overlayroot" in pi.read(CMDLINE)
    assert pi.commands[0] == "update-initramfs -u -k all"
    (swap,) = pi.find("/etc/rpi/swap.conf.d/*.conf")
    assert swap.read_text().endswith("\n[Main]\nMechanism=zram\n")


def test_protect_refuses_a_folder_that_is_no_pi(fresh_pi):
    fresh_pi.remove(CMDLINE)
    before = contents(fresh_pi)
    assert "cmdline.txt" in str(protect(fresh_pi).exception)
    assert contents(fresh_pi) == before


def test_lines_added_after_ours_in_notepad_keep_their_meaning(fresh_pi):
    install(fresh_pi)
    edited = fresh_pi.read(CONFIG_TXT) + "\ndtoverlay=i2c-rtc,ds3231\n"
    fresh_pi.put(CONFIG_TXT, edited.replace("\n", "\r\n"))
    list(remove_files(fresh_pi))
    lines = fresh_pi.read(CONFIG_TXT).split()
    assert lines[-3:] == ["otg_mode=1", "[all]", "dtoverlay=i2c-rtc,ds3231"]


@pytest.mark.parametrize("text", [None, "[lamps]\ndrivr = 1"])
def test_missing_or_broken_settings_stop_the_install_before_it_writes(fresh_pi, tmp_path, text):
    config = tmp_path / "mine.toml"
    if text:
        config.write_text(text)
    before = contents(fresh_pi)
    with pytest.raises(BadInput, match=r"mine\.toml"):
        install(fresh_pi, config)
    assert contents(fresh_pi) == before


def test_the_wrapper_never_replaces_the_program(fresh_pi):
    with pytest.raises(Fault, match="venv"):
        install(fresh_pi, program=Path("/usr/local/bin/nimatron"))


def test_an_upgrade_restarts_the_exhibit_and_uninstall_stops_it(fresh_pi):
    list(set_up(fresh_pi, PROGRAM, None))
    assert fresh_pi.commands[0].startswith("systemd-sysusers")
    assert fresh_pi.commands[-1] == "systemctl try-restart nimatron.service"
    list(stop_and_remove(fresh_pi))
    assert "systemctl stop nimatron.service" in fresh_pi.commands
    assert not fresh_pi.path(UNIT).exists()


def test_a_program_that_the_user_cannot_run_is_not_left_to_start_at_boot(fresh_pi):
    fresh_pi.failing.add("-x")
    with pytest.raises(Fault, match="may not use /opt/nimatron/bin/nimatron"):
        list(set_up(fresh_pi, PROGRAM, None))
    assert not fresh_pi.path(ENABLED).is_symlink()
