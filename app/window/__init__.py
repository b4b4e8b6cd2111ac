"""The window. Widgets draw and emit signals; what they show comes from `view`."""
