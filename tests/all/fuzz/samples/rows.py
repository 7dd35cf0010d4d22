_ = False  # it's floor
level = [
    'WWWWWW',
    'W.S..W',
    "W..GEW",
    'WWWWWW',
]
other = """
 _ _ _
|_  | |
|_ _ _|
"""
