"""Choose the cuts: one packer, and the tables of seams, bonds and rules that it reads.

docs/architecture.md defines seam, rank, bond, tier, window, wall and crumb.
"""
