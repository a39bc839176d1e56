import pytest

from ojpack.importers import prose


@pytest.mark.parametrize(
    "text",
    [
        "If there are several ways, you may print any of them.",
        "If multiple solutions exist, any will do.",
        "Output any such tree.",
        "Any valid answer will be accepted.",
        "Print the edges in any order.",
        "Если решений несколько, можно вывести любое.",
        "Выведите любой подходящий путь.",
        "複数ある場合、どれを出力しても構いません。",
    ],
)
def test_several_answers(text):
    assert prose.allows_several_answers(f"A story. {text}")


@pytest.mark.parametrize(
    "text",
    [
        "If there are several answers, print the smallest.",
        "You may choose any two cells, in any order.",
        "You can print each letter in any case.",
        "You may output any letter in upper or lower case.",
        "Do not print any spaces, and don't output anything else.",
        "The output should not contain any spaces.",
        "Any answer with an absolute error below 10^{-6} will be accepted.",
        "Any two adjacent cells are considered connected.",
        "Если ответов несколько, выведите наименьший.",
        "Вы можете выводить каждую букву в любом регистре.",
    ],
)
def test_one_answer(text):
    assert not prose.allows_several_answers(text)


@pytest.mark.parametrize(
    ("text", "tolerance"),
    [
        ("absolute or relative error is at most $$$10^{-9}$$$.", 1e-9),
        ("absolute error does not exceed 10 − 6 10 − 6.", 1e-6),
        ("relative error of 10−1210−12.", 1e-12),
        ("если погрешность не больше 1e-4", 1e-4),
        ("The absolute value is at most 10^9.", None),
    ],
)
def test_tolerance(text, tolerance):
    assert prose.find_tolerance(text) == tolerance


def test_case_and_interaction():
    assert prose.ignores_case("Можно выводить ответ в любом регистре.")
    assert prose.ignores_case("You can output the answer in any case (upper or lower).")
    assert not prose.ignores_case("In any case, print the sum.")
    assert not prose.ignores_case("Print -1 in any case where no path exists.")
    assert prose.is_interactive("This is an\ninteractive problem.")
    assert not prose.is_interactive("Unlike the interactive version, it is offline.")
