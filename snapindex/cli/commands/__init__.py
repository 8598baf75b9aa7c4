"""One module per command, named after it. Each holds a click command called `command`."""
