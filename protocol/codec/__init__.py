"""The machinery that turns a packet's declaration into its reader and its writer.

wires    how values are laid out, as a tree that compiles to two functions per protocol
marks    what a field's annotation may add to its type: limits, versions, conditions
declare  the @record and @packet decorators, and the rules that read annotations
types    ready-made annotations for the usual numbers, vectors and ids
"""
