"""What changed between two states, what that breaks, and which tests to run."""
