"""One module per subcommand, with `add_arguments(parser)` and `run(arguments)`; its docstring is its help.

A command reports bad input by raising ValueError with the whole message.
"""
