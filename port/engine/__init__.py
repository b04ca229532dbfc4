"""What the games share: the contract, chance, saves, recordings and simulation."""
