"""The fast solver behind `segment`. Tests hold its merges to those of a plain search of every pair.

Points are scaled by √d/ε, so a cluster of m points with scatter S = XᵀX has 2R = log₂ det(I + S/m).
`cluster.py` keeps one cluster, `partners.py` scores one against many, and `partition.py` holds them all.
"""
