"""What is kept on disk: facts by blob, layers, manifests, and their upkeep and transfer."""
