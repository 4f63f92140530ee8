"""Choose the cuts: one packer, and the tables of seams, bonds and rules that it reads."""
