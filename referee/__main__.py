"""`python -m referee`, and the installed `referee` command."""

import gc


def run() -> None:
    gc.disable()  # starting makes no garbage; each command turns it on again
    from referee.cli import main

    main(prog_name="referee")


if __name__ == "__main__":
    run()
