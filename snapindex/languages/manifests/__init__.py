"""Package manifests: what a repo publishes, and what it depends on."""
