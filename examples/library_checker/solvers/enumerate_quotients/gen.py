def worst_cases():
    yield "largest", f"{10**12}\n"
