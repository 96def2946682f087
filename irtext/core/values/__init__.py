"""Types, attributes, locations and affine maps. Equal ones are one immutable object."""
