"""Run snapindex from this checkout, installing it first if need be: run.py callers NAME"""

import sys

import environment

if __name__ == "__main__":
    environment.prepare(development=False)
    sys.exit(environment.run("snapindex", sys.argv[1:]))
