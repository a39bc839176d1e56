"""The entry point of `ojpack` and `python -m ojpack`."""


def main() -> None:
    from ojpack.cli.main import cli

    cli(prog_name="ojpack")


if __name__ == "__main__":
    main()
