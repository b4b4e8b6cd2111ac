"""The data types, and every outside format to and from them. No torch, no Qt."""
