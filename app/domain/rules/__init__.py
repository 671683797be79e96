"""The card rules of Palace. They import nothing else, and know of no players, tables or clocks."""
