"""Reading a data folder: settings, files, and the ways people spell terms, dates and classes."""
