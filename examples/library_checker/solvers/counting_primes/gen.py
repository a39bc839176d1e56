def worst_cases():
    yield "largest", f"{10**11}\n"
