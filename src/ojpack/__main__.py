"""The entry point of `ojpack` and `python -m ojpack`."""

import gc


def main() -> None:
    # Modules and syntax trees live to the end, so searching them for garbage is waste.
    gc.set_threshold(1_000_000)
    from ojpack.cli.main import cli

    try:
        cli(prog_name="ojpack")
    finally:
        gc.freeze()  # which spares the collections at exit


if __name__ == "__main__":
    main()
