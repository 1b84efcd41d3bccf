"""Where does the user go next? The splits, the runner and its reports."""
