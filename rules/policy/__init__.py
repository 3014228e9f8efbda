"""A team's own demands. They are silent until configured."""
