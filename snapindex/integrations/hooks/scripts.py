"""The shell code of the hooks. Git waits for nothing but a fork: all else happens in the background."""

import shlex
import sys

EVENTS = ("post-commit", "post-checkout", "post-merge", "post-rewrite")

# When an event is not worth a Python start-up.
_NEEDLESS = {
    "post-commit": (
        '[ -d "$(git rev-parse --git-path rebase-merge)" ]',  # A rebase, which ends with post-rewrite.
        '[ -n "$(sed -n 2p "$(git rev-parse --git-path sequencer/todo)")" ]',  # More picks or reverts follow.
    ),
    "post-checkout": ('[ "${3-}" = 0 ]',),  # Files were checked out, and HEAD stayed.
    "post-rewrite": ('[ "${1-}" = amend ]',),  # post-commit has fired too.
}


def launcher(event: str, private: bool) -> str:
    """Lines that start a refresh. Only a hook that is `private` to this machine may name a path on it."""
    choices = list(_NEEDLESS.get(event, ()))
    if private:
        # GUI clients lack the shell's PATH. With -P, no file of the repo can pass for a module.
        choices.append(f"{shlex.quote(sys.executable)} -P -m snapindex hook {event} --wait")
    choices.append(f"snapindex hook {event} --wait")
    # The inner shell hides the job from a `wait` further down; open streams would hold up whoever reads git's output.
    return "( {\n  " + " ||\n  ".join(choices) + "\n} & ) </dev/null >/dev/null 2>&1\n"


def handover(path: str) -> str:
    """The line that passes control to the hook that was there before, now at `path` within the hooks' folder."""
    return f'earlier="$(dirname "$0")/{path}"; [ ! -x "$earlier" ] || exec "$earlier" "$@"\n'


def lefthook_settings() -> str:
    """Lefthook prints and awaits its jobs, so each only starts the refresh."""
    jobs = []
    for event in EVENTS:
        # Lefthook puts git's arguments in place of {1} and {3}.
        line = " ".join(launcher(event, private=False).split()).replace("} &", "; } &")
        line = line.replace("${1-}", "{1}").replace("${3-}", "{3}")
        jobs.append(f"{event}:\n  commands:\n    snapindex:\n      run: |-\n        {line}\n")
    return "".join(jobs)
