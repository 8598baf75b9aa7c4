"""Real git repos, and the command as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "snapindex"]

SHOP = {
    "shop/__init__.py": "from .prices import total\n",
    "shop/prices.py": 'def total(items):\n    """Add up what is in the basket."""\n    return sum(items)\n',
    "shop/cart.py": "from shop import total\n\n\ndef checkout(items):\n    return total(items)\n",
    "shop/mail.py": "def send_receipt(address):\n    return address\n",
    "tests/test_cart.py": "from shop.cart import checkout\n\n\ndef test_checkout():\n    assert checkout([2])\n",
    "tests/test_mail.py": "from shop.mail import send_receipt\n\n\ndef test_send():\n    assert send_receipt(2)\n",
}


class Folder:
    """A folder to write files in and to run the command from."""

    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """Write each file byte for byte; None deletes it."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def run(self, *args, stdin="", **env):
        done = subprocess.run(
            [*COMMAND, *map(str, args)],
            cwd=self.path,
            env={**os.environ, **env},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    def ask(self, *args, **env):
        """The JSON answer of a command that must succeed."""
        done = self.run(*args, **env)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    def ids(self, *args, **env):
        return {result["id"] for result in self.ask(*args, **env)["results"]}


class Repo(Folder):
    def git(self, *args):
        done = subprocess.run(["git", *map(str, args)], cwd=self.path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, files):
        """Commit the files, making the repo first if need be, and return the commit's id."""
        if not (self.path / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.write(files)
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change")
        return self.git("rev-parse", "HEAD")
