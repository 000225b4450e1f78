"""`python -m autordle.bot` is the `autordle` command."""

from autordle.bot.cli.app import main

if __name__ == "__main__":
    main()
