def worst_cases():
    yield "largest", f"{10**10}\n"
