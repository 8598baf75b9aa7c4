"""JavaScript and TypeScript, with JSX and the scripts of Vue and Svelte components."""
