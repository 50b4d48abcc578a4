import pytest

from kiosk.i18n.language_table import usual
from kiosk.i18n.plurals import usual_rule


@pytest.mark.parametrize(
    ("code", "name", "forms"),
    [
        ("cs", "Čeština", 3),
        ("ca", "Català", 2),  # Unicode has a third form, for millions
        ("ko", "한국어", 1),
        ("tr_DE", "Türkçe", 2),
        ("sr_RS@latin", "Srpski (latinica)", 3),
        ("qq", "qq", 2),
    ],
)
def test_a_language_has_its_own_name_and_its_number_of_plural_forms(code, name, forms):
    assert (usual(code).name, usual_rule(code).count) == (name, forms)
