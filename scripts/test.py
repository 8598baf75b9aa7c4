"""Run the tests, installing what they need first. Arguments go to pytest."""

import sys

import environment

if __name__ == "__main__":
    environment.prepare(development=True)
    sys.exit(environment.run("pytest", ["-q", "-rs", "-n", "auto", *sys.argv[1:]], environment.ROOT))
