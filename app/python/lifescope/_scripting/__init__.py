"""What scripts act on, and how they are run. docs/architecture.md has the design."""
