"""Git hooks, coding agents, and the check-up that looks after both."""
