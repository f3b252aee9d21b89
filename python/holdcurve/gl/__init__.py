"""Drawing through moderngl."""
