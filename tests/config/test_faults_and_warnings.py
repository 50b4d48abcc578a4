import pytest

DIRECT = '[lamps]\ndriver = "direct"\n'


@pytest.mark.parametrize(
    ("section", "typed", "mended"),
    [
        ("game", "level = novice", 'level = "novice"'),
        ("game", 'level = "novis"', 'level = "novice"'),
        ("game", 'levle = "novice"', 'level = "novice"'),
        ("game", "level: Novice", 'level = "novice"'),
        ("game", 'level = "novice', 'level = "novice"'),
        ("game", "name = Fort Boyard", 'name = "fort-boyard"'),
        ("game", "think_seconds = 1,5", "think_seconds = 1.5"),
        ("game", 'think_seconds = "1,500"', "think_seconds = 1.5"),
        ("game", "think seconds = 2", "think_seconds = 2"),
        ("game", "show_hints = True", "show_hints = true"),
        ("game", "show_nim_sum = no", "show_nim_sum = false"),
        ("game", "start = 3,5,7", 'start = "3,5,7"'),
        ("game", "games = [nim, grundi]", 'games = ["nim", "grundy"]'),
        ("exhibit", "name = Bob's Nim", 'name = "Bob\'s Nim"'),
        ("exhibit", 'name = "The "Big" Nim"', r'name = "The \"Big\" Nim"'),
        ("exhibit", "name = 1940", 'name = "1940"'),
        ("buttons", "rows = 5, 6", "rows = [5, 6]"),
        ("buttons", "rows = [GPIO5 GPIO6", "rows = [5, 6]"),
        ("buttons", "go = 36", "go = 16"),
        ("theme", "background = #8A1538", 'background = "#8a1538"'),
        ("theme", "text=#fff  # white", 'text = "#ffffff"'),
        ("screen", "size = 800x480", 'size = "800x480"'),
        ("records", r'path = "C:\new\table.db"', 'path = "C:/new/table.db"'),
        ("records", r'path = "C:\Users\me\nim.db"', 'path = "C:/Users/me/nim.db"'),
        ("records", r"path = data\nim.db", 'path = "data/nim.db"'),
        ("exhibit", 'translations = "D:\\po\\"', 'translations = "D:/po"'),
    ],
)
def test_a_refusal_gives_a_mended_line_that_works(config, faults, section, typed, mended):
    (fault,) = faults(f"[{section}]\n{typed}\n")
    assert fault.startswith(f"config.toml:2: [{section}]")
    assert fault.endswith(f"Write: {mended}")
    config(f"[{section}]\n{mended}\n")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        *[
            (f"[game]\nthink_seconds = {value}", 2, "a number from 0 to 30")
            for value in ("nan", "inf", "true", "31", "-1", '"soon"', "[1]", "1979-05-27", "1e999")
        ],
        ("[sound]\nvolume = 1.5", 2, "a whole number"),
        ("[game]\nlevel =", 2, "has no value"),
        ("[game]\nshow_hints = -1", 2, "true or false"),
        ('[game]\nLevel = "novice"\nlevel = "expert"', 3, "twice, here and on line 2"),
        ('game.level = "novice"\n[game]\nlevel = "expert"', 3, "twice, here and on line 1"),
        ("[Game]\n\n[game]", 3, "twice, here and on line 1"),
        ('[lamps]\nlevel = "novice"', 2, 'below the line [game]. Write: level = "novice"'),
        ('level = "novice"', 1, "below the line [game]"),
        ('game = "simple"', 1, 'below the line [game]. Write: name = "simple"'),
        ("[lamp]", 1, "Did you mean [lamps]?"),
        ("[zebra]\nstripes = 3", 1, "The sections are [exhibit]"),
        ('[game\nlevel = "novice"', 1, "Write: [game]"),
        ('[game] level = "novice"', 1, "Write: [game]"),
        ('game]\nlevel = "novice"', 1, "Write: [game]"),
        ("; a note", 1, "write: # a note"),
        ('[exhibit]\nlanguage = "../x"', 2, "a language code"),
        ('[buttons]\ngo = "pin 11"', 2, '"BOARD11"'),
        ('[buttons]\ngo = "BOARD6"', 2, "not a GPIO pin"),
        ("[buttons]\ngo = false", 2, "a GPIO number"),
        ("[buttons]\nrows = 3", 2, "a list of 1 to 4"),
        ("[buttons]\nrows = []", 2, "a list of 1 to 4"),
        ("[buttons]\nless = 26", 2, "GPIO 26 is both [buttons] less and [buttons] go"),
        ('[buttons]\nrows = [5, "BOARD29"]', 2, "GPIO 5 is both"),
        *[(f"[buttons]\nkey_switch = {pin}", 2, "SPI") for pin in range(7, 12)],
        ("[gamepad]\nrow1 = 4", 2, "both [gamepad] row1 and go"),
        (DIRECT, 2, "needs the pin of each lamp"),
        (DIRECT + "pins = [[4, 17]]", 3, "GPIO 17 is both [buttons] rows"),
        (DIRECT + "pins = [[4, 5]]\nsigns = { you_win = 5 }", 4, "GPIO 5 is both"),
        (DIRECT + "pins = [[4, 5]]\nsigns.you_win = 6\nsigns.You_Win = 12", 5, "twice"),
        ('[lamps]\ndrivr = "direct"\npins = [[4, 5]]', 2, 'Did you mean "driver"?'),
        ("[lamps]\npins = [[4, 5]]", 2, 'write: driver = "direct"'),
        ("[lamps]\nsigns = { you_win = 5 }", 2, "would be ignored"),
        ("[game]\nstart = [3, 9]", 2, "does not fit the lamps"),
        ("[game]\nstart = [3, -5]", 2, "negative"),
        ('[game]\nstart = "0,0"', 2, "leaves no move"),
        ('[game]\nstart = "1,2,3"\n[buttons]\nrows = [5, 6]', 2, "does not fit"),
        ('[game]\nname = "guess"\n[screen]\nenabled = false', 2, "needs a screen"),
        ('[game]\ngames = ["nimbi"]\n[buttons]\nrows = [5, 6]', 2, '"nimbi" does not fit'),
        ("[game]\nstart = " + "[" * 100_000, 2, "nested"),
        ("a" + ".a" * 100_000 + " = 1", 1, "nested"),
        ('"a".' * 100_000 + "a = 1", 1, "nested"),
        ("game = {}\n" * 50_000, 1001, "more than 1000 settings"),
        ("[game]\nstart = [" + "1," * 100_000 + "]", 2, "more than 500 parts"),
        ("[game]\nstart = " + "9" * 5000, 2, "more than 100 digits"),
        ("[game]\nstart = 0x" + "f" * 5000, 2, "more than 100 digits"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_one_mistake_gives_one_message_on_its_line(faults, text, line, words):
    (fault,) = faults(text)
    assert fault.startswith(f"config.toml:{line}: ")
    assert words in fault


@pytest.mark.parametrize(
    ("section", "line"),
    [
        ("lamps", "rows = 4"),
        ("lamps", "rows = [7, 7, 7, 7]"),
        ("lamps", "enabled = false"),
        ("lamps", "rotate = 90"),
        ("screen", "brightness = 8"),
        ("sound", "level = 5"),
        ("records", 'name = "games"'),
        ("buttons", "gong = 5"),
        ("exhibit", 'time = "9:00"'),
    ],
)
def test_a_wrong_name_gets_no_advice_that_could_be_wrong(faults, section, line):
    (fault,) = faults(f"[{section}]\n{line}")
    assert f'[{section}] has no setting "{line.split()[0]}". It has ' in fault


@pytest.mark.parametrize("section", ["exhibit", "screen", "buttons"])
def test_logo_is_not_taken_for_go(faults, section):
    assert '"go"' not in faults(f'[{section}]\nlogo = "logo.png"')[0]


def test_every_fault_is_named_at_once_and_on_its_own_line(faults):
    text = '''buttons = { rows = [
  17,
  27], go = 10 }  # fault
sound.volume = 101  # fault
[exhibit]
name = """
level = 1
[screen]
"""
languages = ["en",  # fault
idle_seconds = 0  # fault
[game]
level = expert  # fault
start = [  # fault
  3,
  9,
]
frist = "auto"  # fault
'''
    marked = [n for n, line in enumerate(text.split("\n"), 1) if line.endswith("# fault")]
    assert [int(fault.split(":")[1]) for fault in faults(text)] == marked


def test_a_file_that_is_something_else_gives_a_short_list(faults):
    assert len(faults("once upon a time\n" * 10_000)) == 51


def test_a_file_over_a_megabyte_is_refused(faults):
    assert "1 MB" in faults("#" * 1_000_001)[0]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (DIRECT + "pins = [[4, 2]]", 3, "glows at boot"),
        (DIRECT + "pins = [[4, 10]]", 3, "SPI"),
        ('[buttons]\ngo = 10\n[lamps]\ndriver = "none"', 2, "SPI"),
        ("[buttons]\ngo = 14", 2, "serial console"),
        ("[buttons]\ngo = 18", 2, "sound board"),
        ("[lamps]\nbrightness = 3", 2, "no effect"),
        ('[screen]\nenabled = false\n[lamps]\ndriver = "none"', 2, "sees nothing"),
        ("[buttons]\nenabled = false\n[screen]\nenabled = false", 2, "no buttons"),
        (f'[exhibit]\nname = "{"Nim " * 5000}"', 2, "shorten"),
        ('[exhibit]\nname = "old\\new"', 2, "line break"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_risk_earns_a_warning_and_no_refusal(config, text, line, words):
    (warning,) = config(text).warnings
    assert warning.startswith(f"config.toml:{line}: Warning: ")
    assert words in warning
