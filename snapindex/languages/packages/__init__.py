"""What the languages share whose files declare their package or namespace, wherever they lie."""
