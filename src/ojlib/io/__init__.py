"""Reading input, writing output and talking to an interactor."""
