from checking import rows


def check(given, output, answer):
    n, _, *clauses = map(int, given.split()[2:])
    words = output.split()
    if words == ["s", "UNSATISFIABLE"]:
        believed = answer is None or answer.split() == words
        return None if believed else "the clauses can be satisfied"
    if words[:3] + words[-1:] != ["s", "SATISFIABLE", "v", "0"] or len(words) != n + 4:
        return "the output is not in the problem's form"
    for variable, word in enumerate(words[3:-1], 1):
        if word not in (str(variable), str(-variable)):
            return f"variable {variable} has no value"
    true = set(map(int, words[3:-1]))
    for a, b, _ in rows(clauses, 3):
        if a not in true and b not in true:
            return f"the clause {a} {b} is false"
    return None
