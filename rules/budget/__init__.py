"""How much an agent is given, and what it cuts."""
