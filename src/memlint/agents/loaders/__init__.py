"""For each agent, the code that works out which instruction files one session gets."""
