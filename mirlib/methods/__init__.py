"""One file per method."""

# The command line, the tests, the leaderboard, the API page and the plots' colours
# follow this list. It holds names, so that `mirlib --help` does not wait for NumPy.
NAMES = (
    "Popularity",
    "Blend",
    "GSTRW",
    "NCPMDA",
    "RLSMDA",
    "NetCBI",
    "RWRMDA",
    "HDMP",
    "EASE",
    "WMF",
    "LinearGCN",
)
