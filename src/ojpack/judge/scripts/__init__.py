"""Code that runs in other processes, most of it with no ojpack to import."""
