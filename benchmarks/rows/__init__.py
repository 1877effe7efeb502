"""One module for each row of the table, or for each family of rows that share their runs.

A module has `ORDER`, its place in the table, and `run() -> list[Row]`. It is found by being here.
It imports solvers inside its functions, so that a contender's process holds only what that contender needs.
"""
