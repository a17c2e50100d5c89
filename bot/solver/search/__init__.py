"""Find the guess that cracks a code soonest, exactly or by estimate.

A guess splits the secrets into *parts*, one for each reply. A *total* is the number of guesses
needed to crack each of some secrets, added up.
"""
