"""Events whose games are played at any time: leagues, and round robins with all rounds open."""
