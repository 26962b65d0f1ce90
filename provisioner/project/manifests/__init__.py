"""Strict readers of a project's own files: each line is honoured, or refused by file and line."""
