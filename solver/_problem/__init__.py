"""What is to be solved and what comes back: the sample, the terms, a solution and its pattern."""
