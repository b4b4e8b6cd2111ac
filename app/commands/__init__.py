"""One module a command. Each imports the library only when it runs, to keep `--help` quick."""
