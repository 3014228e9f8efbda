"""What belongs to one person or machine."""
