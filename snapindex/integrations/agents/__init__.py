"""What each coding agent needs in a project, and the hooks that it then calls."""
