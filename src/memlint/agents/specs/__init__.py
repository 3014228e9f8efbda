"""What is known of each agent, as data. docs/agents.md says which facts were observed."""
