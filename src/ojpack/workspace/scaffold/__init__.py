"""Making workspaces and problems from templates, without overwriting anything."""
