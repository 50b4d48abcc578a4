import pytest


@pytest.fixture
def museum(tmp_path):
    """Gives a function that saves one translation, and returns the settings that offer it."""

    def save(code, content=None):
        config = tmp_path / "config.toml"
        config.write_text(f'[exhibit]\nlanguages = ["en", "{code}"]\n')
        if content is not None:
            (tmp_path / "translations").mkdir(exist_ok=True)
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / "translations" / f"{code}.po").write_bytes(data)
        return config

    return save
