import pytest

from autordle.configs.files import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["crane\n", ";;;\n1;2;é\n", "# Größe “x”\nbrowser:\n  profile: C:\\José\n"])
def test_encodings(saved, text, encoding):
    assert read_text(saved(text, encoding)) == text
