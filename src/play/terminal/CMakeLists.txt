# The dialogue on standard input and output, which the web build does without.
crownhead_module(play_terminal play base_program)
