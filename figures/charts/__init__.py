"""Charts of studies. Each takes an optional `ax`, and changes no global matplotlib setting."""
