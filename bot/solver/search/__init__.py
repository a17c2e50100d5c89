"""Find the guess that cracks a code soonest, exactly or by estimate."""
