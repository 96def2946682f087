"""What the rules are written with: it reads syntax that today's reader refuses."""
