# The types of carom._native, an area a file.
