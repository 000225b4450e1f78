"""`python -m autordle.bot` is the `autordle` command."""

import sys

if __name__ == "__main__":
    if sys.argv[1:3] == ["schedule", "run"]:
        # A scheduled run skips the command line, so it can report a failure even if Typer or Rich is missing.
        from autordle.bot.schedule.start import start

        sys.exit(start(sys.argv[3:]))
    from autordle.bot.cli.app import main

    main()
