"""Boards with published shortest lengths, for the goal `blank-first`."""

# Korf (1985), boards 1 to 3.
KORF = {
    "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3": 57,
    "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6": 55,
    "14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15": 59,
}
KORF_FIRST = next(iter(KORF))

# Korf and Felner (2002), board 2: 96 moves, which no test has the time to prove.
HARD_5X5 = "16 5 1 12 6 24 17 9 2 22 4 10 13 18 19 20 0 23 7 21 15 11 8 3 14"
