"""The `battleboard` command."""

import multiprocessing


def main() -> None:
    # In a frozen program a worker process starts here too, and must go no further.
    multiprocessing.freeze_support()
    from battleboard.cli import run

    run()


if __name__ == "__main__":
    main()
