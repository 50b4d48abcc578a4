"""The lines that must be translated: all but those of a game that its maker has just added."""

from functools import cache

from kiosk.games import registry
from tools import messages

# Add a game's name here once it is translated into every language.
GAMES = (
    "nim",
    "marienbad",
    "fort-boyard",
    "simple",
    "wythoff",
    "nimbi",
    "grundy",
    "squayles",
    "guess",
)


@cache
def lines():
    listed = zip(registry.GAMES, registry._LISTED, strict=True)
    files = {
        name: messages.SOURCE / f"games/{file.replace('.', '/')}.py" for name, (file, _) in listed
    }
    new = set(files.values()) - {files[name] for name in GAMES}
    return {(entry.english, entry.plural) for entry in messages.gather(leave_out=new)}
