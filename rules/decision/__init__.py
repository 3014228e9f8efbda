"""Instructions that a decision has overtaken."""
