"""The command line and the window. They are thin: all the logic is in `mtrgcn`."""
