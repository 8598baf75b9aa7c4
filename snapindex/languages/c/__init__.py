"""C, C++ and Objective-C, which see each other through headers."""
