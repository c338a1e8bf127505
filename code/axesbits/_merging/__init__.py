"""The fast solver behind `segment`. Tests hold its merges to those of a plain search of every pair.

Points are scaled by √d/ε, so a cluster of m points with scatter S = XᵀX has 2R = log₂ det(I + S/m).
`cluster.py` keeps one cluster, `singles.py` and `groups.py` price it with many partners at once, and
`partition.py` chooses among them.
"""
