"""Borders that wrap round; see `components.wrapping` for the terms.

- `seam_watch` tells the loop which steps may hold a crossing, or a contact across a seam.
- `across` finds the first such contact, and puts its bodies side by side for the outcome.
- `jumps` moves bodies by lengths of the box, and keeps the energy's account and the trails right.
"""
