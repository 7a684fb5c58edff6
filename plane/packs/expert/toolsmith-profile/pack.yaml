name: toolsmith-profile
summary: Turn a need that nothing meets into a contract that a person has reviewed.
